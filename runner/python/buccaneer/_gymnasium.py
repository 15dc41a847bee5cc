"""One seat of any game as a Gymnasium environment."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _episodes
from ._native import Game, Player

Observation = NDArray[np.float32]


class GymEnv(gymnasium.Env[Observation, np.int64 | int]):
    """See `gym_env`. `seat` is the learner's in the game in progress."""

    def __init__(
        self,
        name: str,
        opponent: str | Callable[[Game], str],
        seat: int | None,
        render_mode: str | None,
        max_moves: int | None,
    ):
        self._start = Game(name, max_moves=max_moves)
        if seat is not None and seat not in range(self._start.seats):
            last = self._start.seats - 1
            raise ValueError(f"seat must be from 0 to {last}, not {seat!r}")
        if not isinstance(opponent, str) and not callable(opponent):
            raise TypeError(
                "opponent must be a bot's name or a function, such as a Player's `choose`"
            )
        self._reply = Player(opponent).choose if isinstance(opponent, str) else opponent
        self._fixed_seat = seat
        self._game: Game | None = None
        self.seat = seat or 0
        self.render_mode = _episodes.checked_render_mode(render_mode)
        self.metadata = {"render_modes": _episodes.RENDER_MODES, "render_fps": 1}
        self.action_space = gymnasium.spaces.Discrete(len(self._start.every_move()))
        self.observation_space = _episodes.observation_space(self._start)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal."""
        return _episodes.begun(self._game).mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else _episodes.checked_seed(seed))
        self._game = _episodes.deal(self._start, self.np_random, self._sit_down)
        return self._look(self._game)

    def step(
        self, action: np.int64 | int
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        # On a copy, so that nothing changes if the opponent fails or is interrupted.
        game = _episodes.begun(self._game).copy()
        game._act(action)
        self._play_others(game)
        self._game = game
        observation, info = self._look(game)
        payoffs = game.payoffs
        if payoffs is None:
            return observation, 0.0, False, False, info
        return observation, payoffs[self.seat], not game.truncated, game.truncated, info

    def render(self) -> Any:
        """The position as the learner sees it."""
        game = _episodes.begun(self._game)
        return _episodes.render(game, self.seat, self.render_mode)

    def _sit_down(self, game: Game) -> None:
        if self._fixed_seat is None:
            self.seat = int(self.np_random.integers(game.seats))
        self._play_others(game)

    def _play_others(self, game: Game) -> None:
        _episodes.roll_on(game)
        while game.turn not in (self.seat, "over"):
            game.play(self._reply(game.copy()))
            _episodes.roll_on(game)

    def _look(self, game: Game) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return game.observation(self.seat), {"action_mask": game.mask().view(np.int8)}
