"""Runs the Python package beside its peers, on one core."""

import importlib
import os
import sys

MEASURES = {
    "batch": "against_pgx",
    "game": "against_pyspiel",
    "env": "against_pettingzoo",
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(MEASURES)
    if unknown := [name for name in chosen if name not in MEASURES]:
        sys.exit(f"unknown measure {unknown[0]}; there are {', '.join(MEASURES)}")
    # Before any peer is imported, since they size their thread pools then.
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["JAX_PLATFORMS"] = "cpu"
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    for name in chosen:
        importlib.import_module(MEASURES[name]).measure()
