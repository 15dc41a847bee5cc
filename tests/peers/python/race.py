"""Timing contestants on a machine whose speed drifts."""

import statistics
import time
from collections.abc import Callable

ROUNDS = 9

# Does some work, and says how many steps that was.
Contestant = Callable[[], int]


def rate(contestant: Contestant) -> float:
    started = time.process_time()
    steps = contestant()
    return steps / (time.process_time() - started)


def race(
    title: str, ours: Contestant, peers: dict[str, Contestant], target: float
) -> None:
    """Runs everyone in turn, several times, and prints our rate over the fastest peer's."""
    everyone = {"buccaneer": ours, **peers}
    rates: dict[str, list[float]] = {name: [] for name in everyone}
    for contestant in everyone.values():
        contestant()
    for _ in range(ROUNDS):
        for name, contestant in everyone.items():
            rates[name].append(rate(contestant))
    print(title)
    for name, rounds in rates.items():
        print(f"    {name:<48} {statistics.median(rounds):>12,.0f} steps/s")
    fastest = max(peers, key=lambda name: statistics.median(rates[name]))
    ratios = [a / b for a, b in zip(rates["buccaneer"], rates[fastest], strict=True)]
    ratio = statistics.median(ratios)
    print(
        f"  ratio {ratio:.2f}, from {min(ratios):.2f} to {max(ratios):.2f} "
        f"(at least {target}: {'met' if ratio >= target else 'MISSED'})",
        flush=True,
    )
