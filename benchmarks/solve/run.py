"""Times `xieta solve` beside its rivals, checks that the values agree, and prints the ratios."""
# mypy: disable-error-code="import"

import argparse
import itertools
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from families import FAMILIES, Problem
from rivals import (
    METHODS,
    TOLERANCE,
    TUNED,
    Run,
    as_discrete_dp,
    compile_quantecon,
    plain_lp_solve,
    quantecon_best,
)

DISCOUNTS = (0.95, 0.999)
ORDERS = ("natural", "shuffled")
MARGIN = 0.05


@dataclass(frozen=True)
class Case:
    problem: Problem
    stem: Path

    def table(self, margin: float = 0) -> Path:
        """The model's file, written when first asked for."""
        path = Path(f"{self.stem}-{margin}.csv")
        if not path.exists():
            partial = path.with_suffix(".part")
            self.problem.write(partial, margin)
            partial.rename(path)
        return path


def make_case(family: str, states: int, order: str, seed: int, folder: Path) -> Case:
    rng = np.random.default_rng(seed)
    problem = FAMILIES[family](states, rng)
    problem = problem.shuffled(rng) if order == "shuffled" else problem
    return Case(problem, folder / f"{family}-{states}-{order}-{seed}")


def run_xieta(arguments: argparse.Namespace, model: Path, discount: float, *options: str) -> Run:
    values, summary = model.with_name("values.csv"), model.with_name("summary.json")
    command = [arguments.xieta, "solve", model, "--discount", str(discount), *options]
    seconds = []
    for _ in range(arguments.repeats):
        subprocess.run([*command, "--values", values, "--summary", summary], check=True)
        seconds.append(json.loads(summary.read_text())["seconds"]["solve"])
    return Run(min(seconds), np.loadtxt(values, delimiter=",", skiprows=1, usecols=1))


def worst_case_residual(problem: Problem, discount: float, run: Run) -> float:
    """No rival solves interval models, so their values are put into the Bellman equation."""
    later = run.values[problem.next]
    order = later.argsort(axis=2)
    p = np.take_along_axis(problem.probability, order, axis=2)
    low = np.maximum(p - MARGIN, 0)
    room = np.minimum(p + MARGIN, 1) - low
    share = np.clip(1 - low.sum(axis=2, keepdims=True) - (room.cumsum(axis=2) - room), 0, room)
    worst = ((low + share) * np.sort(later, axis=2)).sum(axis=2)
    return float(np.abs((problem.reward + discount * worst).max(axis=1) - run.values).max())


def require_agreement(error: float, allowed: float) -> None:
    if not error <= allowed:
        raise SystemExit(f"the values are off by {error:.2g}")


def beside_quantecon(arguments: argparse.Namespace, case: Case, discount: float) -> str:
    ours = run_xieta(arguments, case.table(), discount)
    alone = run_xieta(arguments, case.table(), discount, "--threads", "1")
    require_agreement(np.abs(ours.values - alone.values).max(), 0)
    dp = as_discrete_dp(case.problem, discount)
    rival = quantecon_best(dp, METHODS, arguments.repeats, arguments.limit)
    seconds, method = (rival.seconds, rival.method) if rival else (arguments.limit, "stopped")
    tuned = quantecon_best(dp, TUNED, arguments.repeats, 1.3 * seconds + 0.05)
    for run in filter(None, (rival, tuned)):
        require_agreement(np.abs(ours.values - run.values).max(), 2 * TOLERANCE)
    least = min(seconds, tuned.seconds) if tuned else seconds
    cells = (
        f"{1e3 * ours.seconds:.1f} | {1e3 * seconds:.1f} | {method} | "
        f"{seconds / ours.seconds:.1f} | {seconds / alone.seconds:.1f} | {least / ours.seconds:.1f}"
    )
    if not arguments.robust:
        return cells
    robust = run_xieta(arguments, case.table(MARGIN), discount)
    require_agreement(
        worst_case_residual(case.problem, discount, robust), TOLERANCE * (1 - discount)
    )
    return f"{cells} | {1e3 * robust.seconds:.1f}"


def beside_lp_solve(arguments: argparse.Namespace, case: Case, discount: float) -> str:
    ours = run_xieta(arguments, case.table(), discount, "--solver", "lp")
    iterated = run_xieta(arguments, case.table(), discount).values
    require_agreement(np.abs(ours.values - iterated).max(), TOLERANCE * np.abs(iterated).max())
    seconds, mean = plain_lp_solve(case.problem, discount, case.stem.parent, arguments.limit)
    right = mean is not None and np.isclose(mean, iterated.mean(), rtol=1e-5)
    outcome = "right" if right else "stopped" if seconds == arguments.limit else "failed"
    return (
        f"{1e3 * ours.seconds:.1f} | {1e3 * seconds:.1f} | {outcome} | {seconds / ours.seconds:.1f}"
    )


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xieta", help="the program, such as build/bin/xieta")
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    parser.add_argument("--states", nargs="*", type=int, default=[500, 2**15, 2**18, 2**20])
    parser.add_argument("--lp-states", nargs="*", type=int, default=[4096])
    parser.add_argument("--orders", nargs="+", choices=ORDERS, default=ORDERS)
    parser.add_argument("--discounts", nargs="+", type=float, default=DISCOUNTS)
    parser.add_argument("--models", type=Path, help="a folder that keeps the models for next time")
    parser.add_argument("--robust", action="store_true", help=f"also with intervals of ±{MARGIN}")
    parser.add_argument("--repeats", type=int, default=3, help="the best run counts")
    parser.add_argument("--limit", type=float, default=60, help="seconds for a rival's run")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    arguments = read_arguments()
    compile_quantecon(FAMILIES["shift"](16, np.random.default_rng(arguments.seed)))
    robust = " | robust, ms" if arguments.robust else ""
    tables = (
        (
            f"xieta, ms | quantecon, ms | Method | Ratio | One thread | Tuned{robust}",
            arguments.states,
            beside_quantecon,
        ),
        ("--solver lp, ms | lp_solve, ms | Outcome | Ratio", arguments.lp_states, beside_lp_solve),
    )
    with tempfile.TemporaryDirectory() as name:
        folder = arguments.models or Path(name)
        folder.mkdir(parents=True, exist_ok=True)
        for heading, sizes, compare in tables:
            print(f"\nFamily | States | Order | Discount | {heading}")
            for family, states, order in itertools.product(
                arguments.families, sizes, arguments.orders
            ):
                case = make_case(family, states, order, arguments.seed, folder)
                size = len(case.problem.next)
                for discount in arguments.discounts:
                    cells = compare(arguments, case, discount)
                    print(family, size, order, discount, cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
