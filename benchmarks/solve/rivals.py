"""Other solvers, timed without their reading and setting up."""
# mypy: disable-error-code="import"

import multiprocessing
import re
import subprocess
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
from families import Floats, Problem
from quantecon.markov import DiscreteDP
from scipy import sparse

TOLERANCE = 1e-6
Methods = dict[str, dict[str, object]]
METHODS: Methods = {name: {"method": name} for name in ("mpi", "pi", "vi")}
TUNED: Methods = {f"mpi, k={k}": {"method": "mpi", "k": k} for k in (5, 100)}


@dataclass(frozen=True)
class Run:
    seconds: float
    values: Floats
    method: str = ""


def transitions(problem: Problem) -> sparse.csr_matrix:
    states, inputs, outputs = problem.next.shape
    rows = np.arange(states * inputs).repeat(outputs)
    return sparse.csr_matrix(
        (problem.probability.ravel(), (rows, problem.next.ravel())), (states * inputs, states)
    )


def as_discrete_dp(problem: Problem, discount: float) -> DiscreteDP:
    states, inputs = np.indices(problem.reward.shape)
    return DiscreteDP(
        problem.reward.ravel(), transitions(problem), discount, states.ravel(), inputs.ravel()
    )


def compile_quantecon(problem: Problem) -> None:
    for options in METHODS.values():
        as_discrete_dp(problem, 0.5).solve(**options)


def report_runs(dp: DiscreteDP, method: str, repeats: int, pipe: Connection) -> None:
    for _ in range(repeats):
        start = time.perf_counter()
        # DiscreteDP's values are within half of its epsilon.
        values = dp.solve(**(METHODS | TUNED)[method], epsilon=2 * TOLERANCE, max_iter=10**9).v
        pipe.send(Run(time.perf_counter() - start, values, method))


def quantecon_best(dp: DiscreteDP, methods: Methods, repeats: int, limit: float) -> Run | None:
    """The quickest run of any method. A run is stopped once it can no longer be that."""
    best: Run | None = None
    for method in methods:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(
            target=report_runs, args=(dp, method, repeats, sender)
        )
        child.start()
        for _ in range(repeats):
            if not receiver.poll(1.3 * best.seconds + 0.05 if best else limit):
                break
            run: Run = receiver.recv()
            best = run if best is None or run.seconds < best.seconds else best
        child.kill()
        child.join()
    return best


def plain_lp_solve(
    problem: Problem, discount: float, folder: Path, limit: float
) -> tuple[float, float | None]:
    """Problem 9 from a uniform start: the seconds, and the mean value if lp_solve finds one."""
    states, inputs = problem.reward.shape
    played = sparse.kron(sparse.eye(states), np.ones((inputs, 1)))
    balance = (played - discount * transitions(problem)).T.tocsr()
    path = folder / "problem.lp"
    with path.open("w") as file:
        file.write("max:" + "".join(f" {r:+} x{i}" for i, r in enumerate(problem.reward.flat)))
        for row in balance:
            terms = "".join(f" {c:+} x{i}" for i, c in zip(row.indices, row.data, strict=True))
            file.write(f";\nr{file.tell()}:{terms} = {1 / states}")
        file.write(";\n")

    def timed(*options: str) -> tuple[float, str]:
        start = time.perf_counter()
        command = ["lp_solve", "-S1", *options, str(path)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=limit, check=False)
        return time.perf_counter() - start, done.stdout

    try:
        reading, _ = timed("-parse")
        seconds, text = timed()
    except subprocess.TimeoutExpired:
        return limit, None
    found = re.search(r"objective function: (\S+)", text)
    return seconds - reading, float(found[1]) if found else None
