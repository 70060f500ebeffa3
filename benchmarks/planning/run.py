"""Values the tables that xieta plans for hidden models, beside its bound and SARSOP.

Usage: python3 benchmarks/planning/run.py [--xieta PROGRAM] [--seed N] [--sarsop POMDPSOL]

docs/performance.md has the results.
"""

import argparse
import csv
import json
import random
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from models import MODELS, Model

LIMITS = {
    "10 states": "--max-states 10",
    "20 states": "--max-states 20",
    "Default": "",
    "8 kB": "--max-bytes 8192",
}
SARSOP_SECONDS = 10


def generate(xieta: Path, model: Model, options: str, folder: Path) -> Any:
    with (folder / "model.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["state", "input", "output", "next", "probability", "reward", "start"])
        for *step, reward in model.branches:
            writer.writerow([*step, float(reward), (step[0] in model.starts) / len(model.starts)])
    command = f"generate --model model.csv --discount {model.discount} -o p.hpp --summary s.json"
    words = [str(xieta), *command.split(), *options.split()]
    subprocess.run(words, cwd=folder, check=True, capture_output=True)
    return json.loads((folder / "s.json").read_text())


def as_pomdp(model: Model) -> str:
    """In Cassandra's format, where an output belongs to the state: a pair of state and output."""
    pairs = {(state, model.branches[0].output) for state in model.starts}
    pairs |= {(b.next, b.output) for b in model.branches}
    numbers = {pair: i for i, pair in enumerate(sorted(pairs))}
    first = {numbers[state, model.branches[0].output] for state in model.starts}
    lines = [
        f"discount: {model.discount}\nvalues: reward\nstates: {len(numbers)}",
        "actions: " + " ".join(sorted({b.input for b in model.branches})),
        "observations: " + " ".join(sorted({b.output for b in model.branches})),
        "start: " + " ".join(str((i in first) / len(first)) for i in numbers.values()),
    ]
    for (state, output), i in numbers.items():
        lines.append(f"O: * : {i} : {output} 1.0")
        rewards: dict[str, float] = defaultdict(float)
        for b in (b for b in model.branches if b.state == state):
            lines.append(f"T: {b.input} : {i} : {numbers[b.next, b.output]} {b.probability:.15f}")
            rewards[b.input] += b.probability * b.reward
        lines += [f"R: {x} : {i} : * : * {reward:.15f}" for x, reward in rewards.items()]
    return "\n".join(lines) + "\n"


def sarsop(program: Path, model: Model, folder: Path) -> list[str]:
    """The value that it is sure of, with its number of vectors, and its upper bound."""
    (folder / "model.pomdp").write_text(as_pomdp(model))
    words = [str(program), "--timeout", str(SARSOP_SECONDS), "model.pomdp"]
    printed = subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True).stdout
    rows = re.findall(r"^ *[\d.]+ +\d+ +\d+ +(\S+) +(\S+) +\S+ +(\d+)", printed, re.MULTILINE)
    low, high, vectors = rows[-1]
    return [f"{float(low):.5g} ({vectors})", f"{float(high):.5g}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xieta", type=Path, default=Path("build/bin/xieta"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sarsop", type=Path, help="its program pomdpsol")
    args = parser.parse_args()
    titles = ["Model", *LIMITS, "Bound", "Slowest"]
    titles += ["SARSOP", "Its bound"] if args.sarsop else []
    print("|", " | ".join(titles), "|\n" + "|---" * len(titles) + "|")
    for name, make in MODELS.items():
        model, cells, slowest = make(random.Random(args.seed)), [name], 0.0
        with tempfile.TemporaryDirectory() as folder:
            for options in LIMITS.values():
                start = time.perf_counter()
                summary = generate(args.xieta.resolve(), model, options, Path(folder))
                slowest = max(slowest, time.perf_counter() - start)
                value, states = summary["value"], summary["controller"]["states"]
                cells.append(f"{value['predicted']:.5g} ({states})")
            cells += [f"{value['bound']:.5g}", f"{slowest:.1f} s"]
            if args.sarsop:
                cells += sarsop(args.sarsop.resolve(), model, Path(folder))
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
