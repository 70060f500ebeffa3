"""Times `generate` and `learn` through the command line, reading included, beside their targets.

Usage: python3 benchmarks/learning/timing.py [--xieta PROGRAM] [--seed N]

It needs GNU time. The exit status is 1 if a target is missed.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from plants import FAMILIES, Outcomes, Plant, explore

GENERATE_SECONDS = {10_000: 3.0, 100_000: 15.0, 10_000_000: 60.0}
GENERATE_MEGABYTES = 500
LEARN_SECONDS, LEARN_MEGABYTES = 0.4, 60

Case = tuple[str, Plant, int, str, float, int]  # name, plant, steps, command, seconds, megabytes


def two_state_channel() -> Plant:
    def step(last: str, x: str) -> Outcomes:
        success = (0.9 if last == "ack" else 0.4) - 0.2 * (x == "fast")
        yield "ack", "ack", success
        yield "lost", "lost", 1 - success

    return Plant(explore("ack", ["fast", "slow"], step), [], None, episode_length=20)


def cases(seed: int) -> Iterator[Case]:
    for learner in ("window", "merge"):
        command = f"learn --learner {learner} -o model.json"
        name = f"`learn --learner {learner}`, two-state channel"
        yield name, two_state_channel(), 1_000_000, command, LEARN_SECONDS, LEARN_MEGABYTES
    for steps, seconds in GENERATE_SECONDS.items():
        for family in FAMILIES:
            plant = family(random.Random(seed))
            command = f"generate --rewards rewards.csv --discount {plant.discount} -o policy.hpp"
            name = f"`generate`, {family.__name__}"
            yield name, plant, steps, command, seconds, GENERATE_MEGABYTES


def measure(xieta: str, plant: Plant, steps: int, command: str) -> tuple[float, float]:
    """Wall seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        plant.write(Path(folder))
        resets = f"--episode-length {plant.episode_length}" if plant.episode_length else ""
        simulate = f"simulate plant.csv --steps {steps} {resets} -o log.csv"
        subprocess.run([xieta, *simulate.split()], cwd=folder, check=True)
        timed = ["time", "-f", "%e %M", xieta, *command.split(), "--trace", "log.csv"]
        done = subprocess.run(timed, cwd=folder, check=True, capture_output=True, text=True)
    seconds, kibibytes = map(float, done.stderr.split()[-2:])
    return seconds, kibibytes * 1024 / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xieta", type=Path, default=Path("build/bin/xieta"))
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    print("| Command | Steps | Seconds (target) | MB (target) |\n|---|---|---|---|")
    missed = False
    for name, plant, steps, command, most_seconds, most_megabytes in cases(args.seed):
        seconds, megabytes = measure(str(args.xieta.resolve()), plant, steps, command)
        figures = f"{seconds:.2f} ({most_seconds:g}) | {megabytes:.0f} ({most_megabytes})"
        print(f"| {name} | {steps:,} | {figures} |", flush=True)
        missed |= seconds > most_seconds or megabytes > most_megabytes
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
