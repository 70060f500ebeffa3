"""Measures how often xieta's intervals hold the truth, and how often it wrongly says "ship it".

Usage: python3 benchmarks/learning/verdict.py [--xieta PROGRAM] [--seeds N...] [--steps N...]
                                              [--only coverage|counts|memoryless|optimal]

docs/performance.md has the results.
"""

import argparse
import csv
import json
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from plants import FAMILIES, Outcomes, Plant, explore, paying
from regret import Bench


def memoryless(rng: random.Random) -> Plant:
    """Inputs that succeed about equally often, whatever came before."""
    inputs, outputs = [f"input{i}" for i in range(rng.randint(2, 6))], ["ack", "lost"]
    level, spread = rng.uniform(0.2, 0.8), rng.choice([0, 0.02, 0.1])
    success = {x: level + rng.uniform(-spread, spread) for x in inputs}

    def step(_: int, x: str) -> Outcomes:
        yield "ack", 0, success[x]
        yield "lost", 0, 1 - success[x]

    return Plant(explore(0, inputs, step), paying(inputs, outputs, lambda _, y: y == "ack"), None)


def long_run_mix(plant: Plant) -> dict[object, float]:
    """Under random inputs. It is all that an unbroken log shows of the start."""
    inputs = len({row[1] for row in plant.model})
    rows = [(s, t, float(str(p)) / inputs) for s, _, _, t, p in plant.model]
    mix: dict[object, float] = defaultdict(float, {rows[0][0]: 1.0})
    for _ in range(3000):
        earlier, mix = mix, defaultdict(float, {s: p / 2 for s, p in mix.items()})
        for state, successor, p in rows:
            mix[successor] += earlier[state] * p / 2
    return {state: p / sum(mix.values()) for state, p in mix.items()}


class Trial(Bench):
    """A plant that starts as its logs say."""

    def __init__(self, xieta: Path, plant: Plant, folder: Path) -> None:
        super().__init__(xieta, plant, folder)
        if not plant.episode_length:
            mix = long_run_mix(plant)
            with (folder / "plant.csv").open("w", newline="") as file:
                header = ["state", "input", "output", "next", "probability", "start"]
                rows = [[*row, mix.pop(row[0], "")] for row in plant.model]
                csv.writer(file).writerows([header, *rows])
            self.generate("--model plant.csv --tolerance 0")
        (folder / "policy.csv").rename(folder / "best.csv")

    def summary(self, steps: int, seed: int, options: str) -> Any:
        resets = f"--episode-length {length}" if (length := self.plant.episode_length) else ""
        self.run(f"simulate plant.csv --steps {steps} --seed {seed} {resets} -o log.csv")
        self.generate(f"--trace log.csv {options} --summary summary.json")
        return json.loads((self.folder / "summary.json").read_text())

    def fixed(self, x: str) -> str:
        """A table that always sends x."""
        row = f"0,{x},{self.plant.model[0][2]},0"
        (self.folder / "fixed.csv").write_text(f"state,input,output,next\n{row}\n")
        return "fixed.csv"

    def rate(self, table: str) -> float:
        """The true reward a step, over episodes like the log's or in the long run."""
        steps = self.plant.episode_length or 1_000_000
        task = f"--rewards rewards.csv --discount {1 - 1 / steps}"
        return float(self.run(f"ask plant.csv --controller {table} {task}").split(",")[-1]) / steps


def holds(estimate: dict[str, float], truth: float) -> bool:
    return estimate["low"] - 1e-6 <= truth <= estimate["high"] + 1e-6


def coverage(trial: Trial, steps: int, seed: int, options: str = "") -> dict[str, float]:
    baseline = "--baseline rule.csv" if trial.plant.rule else ""
    summary = trial.summary(steps, seed, f"{baseline} {options}")
    value, rival = summary["value"], summary["rivals"][summary["verdict"]["against"]]
    theirs = "rule.csv" if trial.plant.rule else trial.fixed(rival["input"])
    rate, gain = trial.rate("policy.csv"), trial.rate("policy.csv") - trial.rate(theirs)
    unit = (trial.best - trial.worst) * (1 - trial.plant.discount)
    given = summary["verdict"]["advice"]
    return {
        "discounted value held": holds(value, trial.value("policy.csv")),
        "rate held": holds(value["rate"], rate),
        "gain held": holds(rival["gain"]["rate"], gain),
        "truly gains": gain > 1e-9,
        "shipped": given == "ship",
        "try": given == "try",
        "shipped wrongly": given == "ship" and gain <= 0,
        "median width": (value["rate"]["high"] - value["rate"]["low"]) / unit,
    }


def advice(trial: Trial, steps: int, seed: int, options: str = "") -> dict[str, float]:
    given = trial.summary(steps, seed, options)["verdict"]["advice"]
    return {kind: given == kind for kind in ("ship", "try", "keep", "log_more")}


Family = Callable[[random.Random], Plant]
Measure = Callable[[Trial, int, int], dict[str, float]]
EXPERIMENTS: dict[str, tuple[tuple[Family, ...], Measure]] = {
    "coverage": (FAMILIES, coverage),
    "counts": (FAMILIES, partial(coverage, options="--trust-model")),
    "memoryless": ((memoryless,) * len(FAMILIES), advice),
    "optimal": (FAMILIES, partial(advice, options="--baseline best.csv")),
}


def trials(xieta: Path, families: tuple[Family, ...], seeds: list[int]) -> Iterator[Trial]:
    for seed in seeds:
        rng = random.Random(seed)
        for family in families:
            with tempfile.TemporaryDirectory() as folder:
                yield Trial(xieta, family(rng), Path(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xieta", type=Path, default=Path("build/bin/xieta"))
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(1, 13)))
    parser.add_argument("--steps", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--only", choices=EXPERIMENTS, nargs="+", default=list(EXPERIMENTS))
    args = parser.parse_args()

    for name in args.only:
        families, measure = EXPERIMENTS[name]
        runs: dict[int, list[dict[str, float]]] = defaultdict(list)
        for seed, trial in enumerate(trials(args.xieta.resolve(), families, args.seeds), 1):
            for steps in args.steps:
                runs[steps].append(measure(trial, steps, seed))
        for steps, rows in runs.items():
            figures = (
                f"{key} {(median if 'median' in key else mean)(row[key] for row in rows):.3f}"
                for key in rows[0]
            )
            print(f"{name}, {steps} steps, {len(rows)} runs:", ", ".join(figures), flush=True)


if __name__ == "__main__":
    main()
