"""Seeded Markov decision problems of any size."""
# mypy: disable-error-code="import"

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Problem:
    next: Integers  # by state, input and output
    probability: Floats  # the same
    reward: Floats  # by state and input

    def shuffled(self, rng: np.random.Generator) -> "Problem":
        order = rng.permutation(len(self.next))
        return Problem(
            np.argsort(order)[self.next[order]], self.probability[order], self.reward[order]
        )

    def write(self, path: Path, margin: float = 0) -> None:
        """Writes a model table; with a margin, one of intervals."""
        states, inputs, outputs = np.indices(self.next.shape)
        p = self.probability
        chances = [np.maximum(p - margin, 0), np.minimum(p + margin, 1)] if margin else [p]
        columns = [states, inputs, outputs, self.next, *chances, self.reward[states, inputs]]
        with path.open("w") as file:
            file.write(
                f"state,input,output,next,{'low,high' if margin else 'probability'},reward\n"
            )
            for row in zip(*(map(str, column.ravel().tolist()) for column in columns), strict=True):
                file.write(",".join(row) + "\n")


def shift(states: int, rng: np.random.Generator) -> Problem:
    """The state is the recent history, as in a learned window model."""
    state, input_, output = np.indices((states, 2, 4))
    return Problem(
        (8 * state + 4 * input_ + output) % states,
        rng.dirichlet([0.3] * 4, (states, 2)),
        rng.random((states, 2)),
    )


def sparse(states: int, rng: np.random.Generator) -> Problem:
    """Five successors anywhere."""
    return Problem(
        rng.integers(states, size=(states, 4, 5)),
        rng.dirichlet([1] * 5, (states, 4)),
        rng.random((states, 4)),
    )


def queue(states: int, rng: np.random.Generator) -> Problem:
    """A birth-death chain. Waiting costs, and so does the faster of two servers."""
    state, fast, move = np.indices((states, 2, 3))
    arrival = 0.35
    chances = np.array([[service, 1 - arrival - service, arrival] for service in (0.3, 0.5)])
    waiting = 10 * state[:, :, 0] / states + 0.01 * rng.random((states, 1))
    return Problem(
        np.clip(state + move - 1, 0, states - 1),
        chances[fast, move],
        -waiting - 20 / states * fast[:, :, 0],
    )


def slippery_moves(states: int) -> tuple[Integers, Floats]:
    """Four headings on a square, each of which slips to either side one time in ten."""
    side = math.isqrt(states)
    state, heading, slip = np.indices((side * side, 4, 3))
    direction = (heading + slip - 1) % 4
    x = np.clip(state % side + np.array([1, 0, -1, 0])[direction], 0, side - 1)
    y = np.clip(state // side + np.array([0, 1, 0, -1])[direction], 0, side - 1)
    return y * side + x, np.array([0.1, 0.8, 0.1])[slip]


def grid(states: int, rng: np.random.Generator) -> Problem:
    """Each step costs about 1, until the far corner."""
    successors, probability = slippery_moves(states)
    reward = -1 - 0.1 * rng.random((len(successors), 1)).repeat(4, axis=1)
    successors[-1], reward[-1] = len(successors) - 1, 0
    return Problem(successors, probability, reward)


def terrain(states: int, rng: np.random.Generator) -> Problem:
    """The same grid with random rewards and no goal, so that many places compete."""
    successors, probability = slippery_moves(states)
    return Problem(successors, probability, rng.random((len(successors), 4)))


FAMILIES: dict[str, Callable[[int, np.random.Generator], Problem]] = {
    family.__name__: family for family in (shift, sparse, queue, grid, terrain)
}
