"""What the PettingZoo and Gymnasium environments share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces

from ._native import Game

RENDER_MODES = ["ansi", "human"]
# A game may end before the learner has had a move. It is dealt again, at most this often.
MAX_DEALS = 1000


def observation_space(game: Game) -> spaces.Space[Any]:
    return spaces.Box(-np.inf, np.inf, game.observation(0).shape, np.float32)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f'render_mode must be "ansi", "human" or None, not {mode!r}')
    return mode


def checked_seed(seed: int) -> int:
    if not isinstance(seed, int | np.integer):
        raise TypeError(f"seed must be an integer, not {type(seed).__name__}")
    if seed < 0:
        raise ValueError(f"seed must be 0 or more, not {seed}")
    return int(seed)


def render(game: Game, viewer: int | None, mode: str | None) -> str | None:
    if mode == "human":
        print(game.shown_to(viewer), end="\n\n")
    return game.shown_to(viewer) if mode == "ansi" else None


def roll_on(game: Game) -> None:
    while game.turn == "chance":
        game.roll()


def deal(start: Game, rng: np.random.Generator, begin: Callable[[Game], None]) -> Game:
    """A new game that is still going after `begin` has made its first moves."""
    for _ in range(MAX_DEALS):
        game = start.copy(int(rng.integers(2**63)))
        begin(game)
        if game.turn != "over":
            return game
    raise ValueError(f"{start.name}: the game ends before the learner has a move")


def begun(game: Game | None) -> Game:
    if game is None:
        raise RuntimeError("call reset() first")
    return game
