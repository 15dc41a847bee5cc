"""`Batch` beside pgx. Each replays random legal actions, so that choosing them is not timed."""

from typing import Any

import buccaneer
import jax
import numpy as np
import pgx
from numpy.typing import NDArray
from pgx.experimental import auto_reset
from race import Contestant, race

GAMES = 1024
STEPS = 256


def random_actions(masks: Any, rng: np.random.Generator) -> NDArray[np.intp]:
    scores = np.asarray(masks) * (1 + rng.random(masks.shape))
    return np.asarray(scores.argmax(axis=1))


def ours(name: str) -> Contestant:
    rng = np.random.default_rng(0)
    rehearsal = buccaneer.Batch(name, GAMES, seed=0)
    script = []
    for _ in range(STEPS):
        script.append(random_actions(rehearsal.masks, rng))
        rehearsal.step(script[-1])

    def run() -> int:
        batch = buccaneer.Batch(name, GAMES, seed=0)
        for actions in script:
            batch.step(actions)
        return GAMES * STEPS

    return run


def pgx_settings(name: str, has_random_reset: bool) -> dict[str, Contestant]:
    env = pgx.make(name)
    keys = jax.random.split(jax.random.PRNGKey(0), GAMES)
    # Starting again from a constant spares it the random numbers that pick the first player.
    first = jax.jit(env.init)(keys[0])
    step = jax.vmap(
        auto_reset(env.step, env.init if has_random_reset else lambda _: first)
    )
    start = jax.jit(jax.vmap(env.init))
    step_in_place = jax.jit(step, donate_argnums=0)

    rng = np.random.default_rng(0)
    state = start(keys)
    script = []
    for _ in range(STEPS):
        script.append(jax.numpy.asarray(random_actions(state.legal_action_mask, rng)))
        state = step_in_place(state, script[-1], keys)
    stacked = jax.numpy.asarray(np.stack(script))

    def from_python() -> int:
        state = start(keys)
        for actions in script:
            state = step_in_place(state, actions, keys)
        state.observation.block_until_ready()
        return GAMES * STEPS

    def scan(state: Any, script: Any) -> Any:
        return jax.lax.scan(
            lambda now, row: (step(now, row, keys), None), state, script
        )

    whole_loop = jax.jit(scan)

    def compiled() -> int:
        whole_loop(start(keys), stacked)[0].observation.block_until_ready()
        return GAMES * STEPS

    label = "pgx, " + ("auto_reset" if has_random_reset else "constant reset")
    return {f"{label}, jit of a step": from_python, f"{label}, jit of a scan": compiled}


def measure() -> None:
    for name in ["connect-four", "othello"]:
        theirs = name.replace("-", "_")
        peers = pgx_settings(theirs, True) | pgx_settings(theirs, False)
        race(f"{GAMES} games of {name}, with observations", ours(name), peers, 5)
