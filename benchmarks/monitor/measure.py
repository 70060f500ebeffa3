#!/usr/bin/env python3
"""Prints the monitor's false alarms and delay on each example. Usage: measure.py XIETA"""

import csv
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
QUIET_STEPS = 10_000
STEPS = 2_000_000
CHANGED_STEPS = 200_000
GARBLED_SHARE = 0.3


def run(*words: object, feed: bytes = b"") -> bytes:
    command = [str(word) for word in words]
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def rows(table: Path) -> list[dict[str, str]]:
    with table.open() as file:
        return list(csv.DictReader(file))


def write_changed(plant: Path, outputs: list[str], changed: Path) -> None:
    """The same plant, with a share of its answers replaced by a uniformly random one."""
    chances: dict[tuple[str, ...], float] = defaultdict(float)
    for row in rows(plant):
        for output in outputs:
            share = GARBLED_SHARE / len(outputs) + (1 - GARBLED_SHARE) * (output == row["output"])
            key = (row["state"], row["input"], output, row["next"])
            chances[key] += share * float(row["probability"])
    with changed.open("w") as file:
        writer = csv.writer(file)
        writer.writerow(["state", "input", "output", "next", "probability"])
        writer.writerows([*key, chance] for key, chance in chances.items())


def measure(xieta: str, example: Path, work: Path) -> str:
    table, summary, log = work / "table.csv", work / "summary.json", work / "log.csv"
    given = ["--trace", example / "log.csv", "--rewards", example / "rewards.csv"]
    wanted = ["--discount", 0.95, "--monitor", QUIET_STEPS, "--language", "c"]
    written = ["-o", work / "policy.h", "--table", table, "--summary", summary]
    run(xieta, "generate", *given, *wanted, *written)
    run("cc", "-O2", "-I", work, HERE / "replay.c", "-o", work / "replay")
    outputs = json.loads(summary.read_text())["outputs"]

    def alarms(plant: Path, steps: int) -> int:
        run(xieta, "simulate", plant, "--controller", table, "--steps", steps, "-o", log)
        with log.open() as file:
            heard = bytes(outputs.index(row[2]) for row in csv.reader(file) if row[0] != "episode")
        return int(run(work / "replay", feed=heard))

    write_changed(example / "plant.csv", outputs, work / "changed.csv")
    false_alarms = alarms(example / "plant.csv", STEPS)
    true_alarms = alarms(work / "changed.csv", CHANGED_STEPS)
    delay = f"{CHANGED_STEPS / true_alarms:,.0f}" if true_alarms else "not noticed"
    return f"| `{example.name}` | {STEPS // QUIET_STEPS} | {false_alarms} | {delay} |"


def main() -> None:
    print("| Example | False alarms allowed | Raised | Mean delay, in steps |\n|---|---|---|---|")
    for plant in sorted(HERE.parents[1].glob("examples/*/plant.csv")):
        with tempfile.TemporaryDirectory() as work:
            print(measure(sys.argv[1], plant.parent, Path(work)), flush=True)


if __name__ == "__main__":
    main()
