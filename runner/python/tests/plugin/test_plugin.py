"""For `runner new my-game`, with oddities.rs added."""

import pickle
from importlib import resources

import numpy as np
import pytest
from support import PACKAGE, after, buccaneer


def test_the_crates_game_is_there_under_the_crates_name():
    game = after("my-game:stones=5", "1")
    # Whoever leaves a multiple of four wins.
    assert buccaneer.solve(game).payoffs == [1, 0]
    assert b"my_game" in pickle.dumps(game)
    files = {file.name for file in resources.files(PACKAGE).iterdir()}
    assert {"_native.pyi", "py.typed"} <= files


@pytest.mark.parametrize(
    "make", [buccaneer.env, buccaneer.gym_env, lambda name: buccaneer.Batch(name, 2)]
)
@pytest.mark.parametrize(
    ("name", "hook"), [("odd-bare", "`every_move`"), ("odd-blind", "`observe`")]
)
def test_a_missing_hook_is_named_and_the_game_still_plays(make, name, hook):
    with pytest.raises(ValueError, match=f"{name}: .*{hook}"):
        make(name)
    assert after(name, "1 2 2").moves() == ["1", "2"]
    assert after(name, "1 2 2 2").payoffs == [1, 0]


def test_an_unlisted_move_stops_only_learning():
    assert after("odd-unlisted", "1 2").moves() == ["1", "2"]
    with pytest.raises(RuntimeError, match="`every_move` lacks 2"):
        buccaneer.Batch("odd-unlisted", 2)


def test_a_panic_is_an_exception_and_leaves_no_half_move(capfd):
    game = after("odd-panicky", "1")
    for call in [
        lambda: game.play("2"),
        lambda: buccaneer.Player("mcts").choose(game),
        lambda: buccaneer.solve(game),
    ]:
        with pytest.raises(RuntimeError, match=r"oddities.rs:\d+: two is too many"):
            call()
    assert (str(game), game.turn, game.history) == ("0", 0, ["1"])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("threads", [1, 2])
def test_a_panic_ends_a_batch(threads):
    batch = buccaneer.Batch("odd-panicky", 2, threads=threads)
    with pytest.raises(RuntimeError, match="two is too many"):
        batch.step([0, 1])
    with pytest.raises(RuntimeError, match="earlier fault"):
        batch.step([0, 0])


@pytest.mark.parametrize("name", ["odd-careless", "odd-pictured"])
def test_a_careless_hook_is_never_handed_a_secret(name):
    batch = buccaneer.Batch(name, 50, seed=1)
    assert len(np.unique(batch.observations, axis=0)) == 1
    batch.step([0] * 50)
    assert len(np.unique(batch.observations, axis=0)) == 2

    env = buccaneer.env(name)
    seen = {agent: set() for agent in env.possible_agents}
    for seed in range(50):
        env.reset(seed)
        for agent, observations in seen.items():
            observations.add(env.observe(agent)["observation"].tobytes())
    assert [len(observations) for observations in seen.values()] == [1, 2]


def test_default_planes_scale_numbers_and_count_an_areas_cards():
    game = after("odd-pictured", "2 1")
    # The total out of at most 5, the seat, and the hand: ones, twos, cards, and anything else.
    assert game.observation(1) == pytest.approx([0.2, 1, 0, 1, 1, 0])
    assert game.observation(0) == pytest.approx([0.2, 0, 0, 0, 1, 0])
