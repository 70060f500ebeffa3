"""Hidden models that are hard to plan for, each in its own way."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Branch(NamedTuple):
    state: int
    input: str
    output: str
    next: int
    probability: float
    reward: float


class Model(NamedTuple):
    branches: list[Branch]
    starts: list[int]  # equally likely
    discount: float


def handshake(rng: random.Random) -> Model:
    """Twelve inputs in the right order earn 1. Steps get lost, and only a noisy parity is heard."""
    stages, inputs = 12, ["a", "b", "c", "d"]
    order = [rng.choice(inputs) for _ in range(stages)]

    def branches() -> Iterator[Branch]:
        for stage, right in enumerate(order):
            for x in inputs:
                moves = {(stage + 1) % stages: 0.92, stage: 0.08} if x == right else {0: 1.0}
                for to, p in moves.items():
                    paid = x == right and to < stage
                    yield Branch(stage, x, f"parity{to % 2}", to, 0.96 * p, paid)
                    yield Branch(stage, x, f"parity{1 - to % 2}", to, 0.04 * p, paid)

    return Model(list(branches()), [0], 0.99)


def drifting_link(drift: float, discount: float) -> Callable[[random.Random], Model]:
    """A link whose quality walks among 32 levels, with eight rates."""

    def make(rng: random.Random) -> Model:
        levels, rates = 32, [6, 9, 12, 18, 24, 36, 48, 54]
        steepness, lowest = rng.uniform(0.8, 1.5), rng.uniform(1, 3)

        def branches() -> Iterator[Branch]:
            for level in range(levels):
                moves: dict[int, float] = defaultdict(float)
                for change, p in ((-1, drift), (0, 1 - 2 * drift), (1, drift)):
                    moves[min(max(level + change, 0), levels - 1)] += p
                for i, rate in enumerate(rates):
                    heard = 0.001 + 0.99 / (1 + math.exp(steepness * (lowest + 3.8 * i - level)))
                    for to, p in moves.items():
                        yield Branch(level, f"mbps{rate}", "ack", to, p * heard, rate)
                        yield Branch(level, f"mbps{rate}", "lost", to, p * (1 - heard), 0)

        return Model(list(branches()), list(range(levels)), discount)

    return make


def maze(rng: random.Random) -> Model:
    """A robot that slips seeks one cell of a 7 by 7 room, and senses only the walls beside it."""
    side, moves = 7, {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
    room = [(row, column) for row in range(side) for column in range(side)]
    pillars = [cell for cell in room if cell[0] % 2 and cell[1] % 2 and rng.random() < 0.7]
    cells = [cell for cell in room if cell not in pillars]
    goal = rng.randrange(len(cells))

    def moved(state: int, x: str) -> int:
        cell = (cells[state][0] + moves[x][0], cells[state][1] + moves[x][1])
        return cells.index(cell) if cell in cells else state

    def branches() -> Iterator[Branch]:
        for state in range(len(cells)):
            for x in moves:
                ends: dict[int, float] = defaultdict(float)
                for slip in moves:
                    ends[moved(state, slip)] += 0.85 if slip == x else 0.05
                if state == goal:
                    ends = dict.fromkeys(range(len(cells)), 1 / len(cells))
                for to, p in ends.items():
                    walls = sum(moved(to, way) == to for way in moves)
                    for sensed, q in ((walls, 0.85), ((walls + 1) % 4, 0.15)):
                        yield Branch(state, x, f"walls{sensed}", to, p * q, state == goal)

    return Model(list(branches()), list(range(len(cells))), 0.95)


MODELS: dict[str, Callable[[random.Random], Model]] = {
    "handshake": handshake,
    "maze": maze,
    "link": drifting_link(0.03, 0.99),
    "link, horizon 1,000": drifting_link(0.03, 0.999),
    "slow link": drifting_link(0.004, 0.99),
    "slow link, horizon 1,000": drifting_link(0.004, 0.999),
}
