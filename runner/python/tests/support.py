"""`PACKAGE` names the package under test, and `RUNNER` a program with the same games."""

import importlib
import json
import os
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]
RUNNER = os.environ.get("RUNNER", ROOT / "target/debug/plain-runner")
PACKAGE = os.environ.get("PACKAGE", "buccaneer")
buccaneer = importlib.import_module(PACKAGE)

# Those of plugin/oddities.rs misbehave on purpose.
GAMES = [name for name in buccaneer.games() if not name.startswith("odd-")]


def after(name, moves, **settings):
    game = buccaneer.Game(name, **settings)
    for move in moves.split():
        game.play(move)
    return game


def random_actions(batch, rng):
    return (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1)


def cells(plane):
    return [tuple(cell) for cell in np.argwhere(plane).tolist()]


def runner(*arguments):
    done = subprocess.run(
        [RUNNER, *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def match(folder, game, players, games, *flags):
    """The records of a match."""
    out = folder / "games.jsonl"
    seats = [word for player in players for word in ("-p", player)]
    runner("match", game, *seats, "--games", games, "--seed", 1, "--out", out, *flags)
    return [json.loads(line) for line in out.read_text().splitlines()]
