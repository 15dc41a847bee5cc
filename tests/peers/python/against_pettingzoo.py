"""`env` beside PettingZoo's own Connect Four, in the loop that its manual gives."""

import random
from functools import partial
from typing import Any

import buccaneer
from pettingzoo.classic.connect_four import connect_four
from race import race

STEPS = 5000


def play(env: Any) -> int:
    choice = random.Random(0).choice
    steps = 0
    while steps < STEPS:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choice(observation["action_mask"].nonzero()[0]))
                steps += 1
    return steps


def measure() -> None:
    race(
        "connect-four as an environment",
        partial(play, buccaneer.env("connect-four")),
        {
            "pettingzoo, env": partial(play, connect_four.env()),
            "pettingzoo, raw_env with no wrappers": partial(
                play, connect_four.raw_env()
            ),
        },
        3,
    )
