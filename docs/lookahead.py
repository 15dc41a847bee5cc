"""A bot that looks ahead, in any game without secrets.

runner match connect-four -p 'ugi:cmd="python3 lookahead.py"' -p random
"""

import random
import time

import buccaneer

SECONDS = 0.05


def play_out(game: buccaneer.Game) -> list[float]:
    while game.payoffs is None:
        if game.turn == "chance":
            game.roll()
        else:
            game.play(random.choice(game.moves()))
    return game.payoffs


def choose(game: buccaneer.Game) -> str:
    """Tries each move in random games, and picks the one that did best."""
    seat = int(game.turn)
    totals = dict.fromkeys(game.moves(), 0.0)
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        dice = random.getrandbits(64)
        for move in totals:
            future = game.copy(seed=dice)
            future.play(move)
            totals[move] += play_out(future)[seat]
    return max(totals, key=lambda move: totals[move])


buccaneer.run_bot(choose)
