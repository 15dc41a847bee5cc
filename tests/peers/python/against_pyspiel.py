"""One `Game` beside one OpenSpiel state, in random games from the start."""

import random
from functools import partial
from typing import Any

import buccaneer
import pyspiel
from race import race

STEPS = 50_000
NAMES = {
    "connect-four": "connect_four",
    "othello": "othello",
    "tic-tac-toe": "tic_tac_toe",
    "hex": "hex(swap=true)",
    "chess": "chess",
}


def ours(name: str) -> int:
    choice = random.Random(0).choice
    start = buccaneer.Game(name)
    steps = 0
    while steps < STEPS:
        game = start.copy()
        while game.turn != "over":
            game.play(choice(game.moves()))
            steps += 1
    return steps


def theirs(rules: Any) -> int:
    choice = random.Random(0).choice
    steps = 0
    while steps < STEPS:
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            steps += 1
    return steps


def measure() -> None:
    for name, their_name in NAMES.items():
        peer = partial(theirs, pyspiel.load_game(their_name))
        race(f"One game of {name}", partial(ours, name), {"pyspiel": peer}, 1)
