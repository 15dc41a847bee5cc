import copy
import json
import pickle

import pytest
from support import GAMES, ROOT, after, buccaneer, match

Game = buccaneer.Game


def perft(game, depth):
    if depth == 1:
        return len(game.moves())
    total = 0
    for move in game.moves():
        child = game.copy()
        child.play(move)
        total += perft(child, depth - 1)
    return total


@pytest.mark.parametrize(
    ("name", "depth", "count"),
    [
        ("tic-tac-toe", 6, 54720),
        ("connect-four", 5, 16807),
        ("othello", 6, 8200),
        ("checkers", 5, 7361),
        ("chess", 3, 8902),
        ("hex:size=3", 5, 18144),
    ],
)
def test_copies_give_the_published_perft_counts(name, depth, count):
    assert perft(Game(name), depth) == count


def replay(name, record, max_moves):
    game = Game(name, record.get("chance_seed", record["seed"]), max_moves=max_moves)
    for move in record["moves"]:
        assert move in game.moves()
        game.roll() if game.turn == "chance" else game.play(move)
    assert game.history == record["moves"]
    assert (game.turn, game.moves()) == ("over", [])
    assert game.payoffs == pytest.approx(record["payoffs"])
    assert game.truncated == (record["end"] != "rules")


@pytest.mark.parametrize("name", GAMES)
def test_it_agrees_with_the_referee(name, tmp_path):
    for record in match(tmp_path, name, ["random"] * 2, 24, "--max-moves", 150):
        replay(name, record, max_moves=150)


def test_a_third_repetition_ends_it_as_in_a_released_record():
    lines = (ROOT / "tests/cases/records/endings.jsonl").read_text().splitlines()
    record = next(json.loads(line) for line in lines if '"repetition"' in line)
    replay("alak:size=9", record, max_moves=10_000)


@pytest.mark.parametrize("move", ["1", "8", "", "2 3", "two", "x" * 10_000])
def test_an_illegal_move_changes_nothing(move):
    game = after("connect-four", "1 1 1 1 1 1")
    before = str(game)
    with pytest.raises(ValueError, match="not legal; the moves are 2, 3, 4, 5, 6, 7"):
        game.play(move)
    assert (str(game), game.turn, len(game.history)) == (before, 0, 6)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Game("connect-for"), ValueError, "connect-four"),
        (lambda: Game("pig:gaol=5"), ValueError, "goal"),
        (lambda: Game("pig:goal=0"), ValueError, "goal"),
        (lambda: Game("pig", seed=-1), ValueError, "seed must be from 0"),
        (lambda: Game("pig", seed=1.5), TypeError, "seed must be an integer"),
        (lambda: Game("pig", max_moves=10**30), ValueError, "from 1 to 1000000"),
        (lambda: Game("pig").play(1), TypeError, "a move is a string"),
        (lambda: Game("pig").roll(), ValueError, "turn of seat 0"),
        (lambda: Game("pig").odds(), ValueError, "turn of seat 0"),
        (lambda: Game("pig").observation(2), ValueError, "seat must be from 0 to 1"),
        (lambda: Game("kuhn-poker").observation(), ValueError, "chance's turn"),
        (lambda: after("pig:goal=1", "roll @2 roll"), ValueError, "game is over"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_move_may_be_typed_as_a_person_would():
    assert after("othello", "D3").history == ["d3"]


def test_odds_follow_the_cards_that_are_left():
    assert after("leduc-poker", "@K").odds() == {"@J": 0.4, "@Q": 0.4, "@K": 0.2}


def rolls(game):
    while game.turn != "over":
        game.roll() if game.turn == "chance" else game.play("roll")
    return game.history


@pytest.mark.parametrize(
    "duplicate",
    [
        Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
    ],
)
def test_a_duplicate_goes_on_alike_and_alone(duplicate):
    game = after("pig:goal=500", "roll @4", seed=3, max_moves=60)
    twin = duplicate(game)
    assert len(rolls(twin)) == 60
    assert game.history == ["roll", "@4"]
    assert rolls(game) == twin.history


def test_other_seeds_roll_other_dice():
    game = Game("pig:goal=500", max_moves=80)
    others = [game.copy(seed=1), game.copy(seed=2), Game("pig:goal=500", max_moves=80)]
    assert len({tuple(rolls(each)) for each in [game, *others]}) == 4


@pytest.mark.parametrize("name", GAMES)
def test_every_game_pickles(name):
    game = Game(name)
    game.play(game.moves()[-1])
    twin = pickle.loads(pickle.dumps(game))
    assert (str(twin), twin.moves()) == (str(game), game.moves())


def test_a_file_is_read_each_time_and_travels_in_a_pickle(tmp_path):
    board = tmp_path / "board.csv"
    games = []
    for tiles in ["3,4\n5,6\n", "3,4,5\n6,7,8\n"]:
        board.write_text(tiles)
        games.append(Game(f"walking-board:board={board}"))
    board.unlink()
    assert str(games[0]) != str(games[1])
    assert str(pickle.loads(pickle.dumps(games[0]))) == str(games[0])
