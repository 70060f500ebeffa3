"""The statistical gate of CI: limits on regret, coverage and wrong verdicts over seeded plants.

Usage: python3 benchmarks/learning/gate.py [--xieta PROGRAM] [--first-seed N]

It exits with 1 if a figure is past its limit. docs/performance.md says which faults it catches.
"""

import argparse
import os
import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from plants import FAMILIES
from verdict import Family, Trial, holds, memoryless

SHORT, LONG = 1_000, 10_000
PLAN = [(family, steps) for family in FAMILIES for steps in (SHORT, SHORT, SHORT, LONG, LONG)]
PLAN += [(memoryless, SHORT)] * 8


class Run(NamedTuple):
    steps: int
    has_memory: bool
    regret: float
    width: float  # of the value's interval, in units of regret
    misses: int  # intervals that do not hold the truth, of five
    false_wins: int  # claims to beat a rival that is as good, of two
    beats_fixed: bool  # by the verdict


def run(xieta: Path, seed: int, case: tuple[Family, int]) -> Run:
    """The baseline is planned on the true plant, so nothing should ship against it."""
    family, steps = case
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(xieta, family(random.Random(seed)), Path(folder))
        summary = trial.summary(steps, seed, "--baseline best.csv --threads 1")
        value, best, fixed = summary["value"], *map(summary["rivals"].get, ("baseline", "fixed"))
        truth = trial.value("policy.csv")
        over_best = truth - trial.value("best.csv")
        over_fixed = truth - trial.value(trial.fixed(fixed["input"]))
        rate, best_rate = trial.rate("policy.csv"), trial.rate("best.csv")
        unit = max(trial.best - trial.worst, 1e-9)
    intervals = [(value, truth), (best["gain"], over_best), (fixed["gain"], over_fixed)]
    intervals += [(value["rate"], rate), (best["gain"]["rate"], rate - best_rate)]
    shipped, beats_fixed = summary["verdict"]["advice"] == "ship", fixed["gain"]["low"] > 1e-9
    return Run(
        steps,
        family is not memoryless,
        min(max(-over_best / unit, 0), 1),
        (value["high"] - value["low"]) / unit,
        sum(not holds(*interval) for interval in intervals),
        (shipped and over_best < 1e-9) + (beats_fixed and over_fixed < 1e-9),
        beats_fixed,
    )


def figures(runs: list[Run]) -> list[tuple[str, float, float]]:
    """Each with the most that it may be. The manual says what the limits catch."""
    short, long = ([r for r in runs if r.has_memory and r.steps == n] for n in (SHORT, LONG))
    return [
        ("mean regret on short logs", mean(r.regret for r in short), 0.22),
        ("mean regret on long logs", mean(r.regret for r in long), 0.07),
        ("share of intervals that miss", mean(r.misses for r in runs) / 5, 0.12),
        ("median width on long logs", median(r.width for r in long), 0.7),
        ("false wins", sum(r.false_wins for r in runs), 2),
        ("share of long logs with no win", mean(not r.beats_fixed for r in long), 0.4),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xieta", type=Path, default=Path("build/bin/xieta"))
    parser.add_argument("--first-seed", type=int, default=1_000)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + len(PLAN))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = figures(list(pool.map(partial(run, args.xieta.resolve()), seeds, PLAN)))
    for name, figure, limit in results:
        print(f"{'FAILED' if figure > limit else 'ok':8}{name}: {figure:.3g}, at most {limit}")
    sys.exit(any(figure > limit for _, figure, limit in results))


if __name__ == "__main__":
    main()
