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
GARBLED_SHARES = (0.3, 0.6)
REPLAY = rb"""
// Counts a monitor's alarms over a run whose outputs, as numbers, come on standard input.
#define POLICY_DEFINE_TABLE
#include <stdio.h>

#include "policy.h"

int main(void) {
  static policy_Controller controller;
  static policy_Monitor monitor;
  int alarms = 0;
  for (int output = getchar(); output != EOF; output = getchar()) {
    alarms += policy_observe(&monitor, policy_state(&controller), (policy_Output)output);
    policy_step(&controller, (policy_Output)output);
  }
  printf("%d\n", alarms);
}
"""


def run(*words: object, feed: bytes = b"") -> bytes:
    command = [str(word) for word in words]
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def rows(table: Path) -> list[dict[str, str]]:
    with table.open() as file:
        return list(csv.DictReader(file))


def write_changed(plant: Path, outputs: list[str], garbled: float, changed: Path) -> None:
    """The same plant, with a share of its answers replaced by a uniformly random one."""
    chances: dict[tuple[str, ...], float] = defaultdict(float)
    for row in rows(plant):
        for output in outputs:
            share = garbled / len(outputs) + (1 - garbled) * (output == row["output"])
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
    run("cc", "-O2", "-I", work, "-x", "c", "-", "-o", work / "replay", feed=REPLAY)
    outputs = json.loads(summary.read_text())["outputs"]

    def alarms(plant: Path, steps: int) -> int:
        run(xieta, "simulate", plant, "--controller", table, "--steps", steps, "-o", log)
        with log.open() as file:
            heard = bytes(outputs.index(row[2]) for row in csv.reader(file) if row[0] != "episode")
        return int(run(work / "replay", feed=heard))

    cells = [f"`{example.name}`", str(STEPS // QUIET_STEPS)]
    cells.append(str(alarms(example / "plant.csv", STEPS)))
    for garbled in GARBLED_SHARES:
        write_changed(example / "plant.csv", outputs, garbled, work / "changed.csv")
        raised = alarms(work / "changed.csv", CHANGED_STEPS)
        cells.append(f"{CHANGED_STEPS / raised:,.0f}" if raised else "not noticed")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    delays = " | ".join(f"Delay at {garbled:.0%}" for garbled in GARBLED_SHARES)
    print(f"| Example | False alarms allowed | Raised | {delays} |\n|---|---|---|---|---|")
    for plant in sorted(HERE.parents[1].glob("examples/*/plant.csv")):
        with tempfile.TemporaryDirectory() as work:
            print(measure(sys.argv[1], plant.parent, Path(work)), flush=True)


if __name__ == "__main__":
    main()
