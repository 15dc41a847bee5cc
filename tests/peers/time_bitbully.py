"""Prints the seconds that bitbully, without its book, takes to solve some lines of a set."""

import sys
import time

from bitbully import bitbully_core


def seconds_to_solve(lines: list[str]) -> float:
    solver = bitbully_core.BitBullyCore()
    total = 0.0
    for line in lines:
        columns, score = line.split()
        board = bitbully_core.BoardCore()
        board.setBoard([int(column) - 1 for column in columns])
        start = time.process_time()
        found = solver.mtdf(board, first_guess=0)
        total += time.process_time() - start
        assert found == int(score), line
    return total


print(seconds_to_solve(sys.argv[1:]))
