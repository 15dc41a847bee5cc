"""Prints the seconds that bitbully, without its book, takes to solve the first positions of a set."""

import sys
import time
from pathlib import Path

from bitbully import bitbully_core


def seconds_to_solve(lines: list[str]) -> float:
    solver = bitbully_core.BitBullyCore()
    total = 0.0
    for line in lines:
        columns, score = line.split()
        board = bitbully_core.BoardCore()
        board.setBoard([int(column) - 1 for column in columns])
        start = time.perf_counter()
        found = solver.mtdf(board, first_guess=0)
        total += time.perf_counter() - start
        assert found == int(score), line
    return total


print(seconds_to_solve(Path(sys.argv[1]).read_text().splitlines()[: int(sys.argv[2])]))
