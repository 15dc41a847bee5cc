"""Prints OpenSpiel's seconds on Leduc poker: `cfr` to solve it, or `ismcts SIMS` for a simulation."""

import sys
import time

import pyspiel


def seconds_to_solve() -> float:
    # Suits make no difference, and our game leaves them out too.
    game = pyspiel.load_game("leduc_poker", {"suit_isomorphism": True})
    solver = pyspiel.CFRPlusSolver(game)
    total = 0.0
    while pyspiel.exploitability(game, solver.average_policy()) > 0.001:
        start = time.process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        total += time.process_time() - start
    return total


def seconds_per_simulation(sims: int) -> float:
    state = pyspiel.load_game("leduc_poker").new_initial_state()
    state.apply_action(2)
    state.apply_action(0)
    best = float("inf")
    for by_observation in (False, True):
        rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
        bot = pyspiel.ISMCTSBot(1, rollouts, 10.0, sims, use_observation_string=by_observation, allow_inconsistent_action_sets=by_observation)
        start = time.process_time()
        bot.step(state)
        best = min(best, time.process_time() - start)
    return best / sims


print(seconds_to_solve() if sys.argv[1] == "cfr" else seconds_per_simulation(int(sys.argv[2])))
