"""A bot that plays any game without knowing its rules. Copy it, and improve `choose`.

    runner match alak -p 'ugi:cmd="python3 bot.py"' -p random
"""

import json
import random
import sys
from typing import Any


def choose(position: str, moves: list[str]) -> str:
    """Picks one of the legal moves. `position` is the board as this seat sees it."""
    return random.choice(moves)


def main() -> None:
    state: dict[str, Any] = {}
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command == "ugi":
            print("id name example")
            # Listing this option asks the runner for a `state` line before each move.
            print("option name UGI_State type check default false")
            print("ugiok")
        elif command == "isready":
            print("readyok")
        elif command == "state":
            state = json.loads(rest)
        elif command == "go":
            print("bestmove", choose(state["position"], state["moves"]))
        elif command == "quit":
            break
        sys.stdout.flush()


if __name__ == "__main__":
    main()
