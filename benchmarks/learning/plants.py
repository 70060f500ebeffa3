"""Families of plants with random parameters, each with the rule that firmware would ship for it.

Run as a program, it writes the plant, rewards and rule of each folder in examples/.
"""

import csv
import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = tuple[object, ...]
Outcomes = Iterator[tuple[str, Hashable, float]]  # output, next state, probability


@dataclass
class Plant:
    model: list[Row]  # state, input, output, next, probability
    rewards: list[Row]  # input, output, reward
    rule: list[Row] | None  # state, input, output, next
    discount: float = 0.99
    episode_length: int = 0

    def write(self, folder: Path) -> None:
        tables = {
            "plant": ("state,input,output,next,probability", self.model),
            "rewards": ("input,output,reward", self.rewards),
            "rule": ("state,input,output,next", self.rule),
        }
        for name, (header, rows) in tables.items():
            if rows is not None:
                with (folder / f"{name}.csv").open("w", newline="") as file:
                    csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])


def label(state: Hashable) -> str:
    return "_".join(map(str, state)) if isinstance(state, tuple) else str(state)


def explore(start: Hashable, inputs: list[str], step: Callable[[Any, str], Outcomes]) -> list[Row]:
    """The model table of the states that `start` reaches."""
    rows: list[Row] = []
    states = [start]
    for state in states:
        for x in inputs:
            chances: dict[tuple[str, Hashable], float] = defaultdict(float)
            for y, successor, p in step(state, x):
                chances[y, successor] += p
            for (y, successor), p in chances.items():
                if p >= 1e-6:
                    rows.append((label(state), x, y, label(successor), f"{p:.6g}"))
                    states += [] if successor in states else [successor]
    return rows


def state_table(
    start: Hashable,
    outputs: list[str],
    send: Callable[[Any], str],
    hear: Callable[[Any, str], Hashable],
) -> list[Row]:
    rows: list[Row] = []
    states = [start]
    for state in states:
        for y in outputs:
            successor = hear(state, y)
            rows.append((label(state), send(state), y, label(successor)))
            states += [] if successor in states else [successor]
    return rows


def paying(
    inputs: Iterable[str], outputs: list[str], reward: Callable[[str, str], float]
) -> list[Row]:
    return [(x, y, round(reward(x, y), 3)) for x in inputs for y in outputs]


def rate_adaptation(rng: random.Random) -> Plant:
    """A link whose hidden quality drifts, against Auto Rate Fallback."""
    rates = sorted(rng.sample([6, 9, 12, 18, 24, 36, 48, 54], rng.choice([3, 4, 5])))
    inputs, outputs = [f"mbps{rate:02}" for rate in rates], ["ack", "lost"]
    top, drift, steepness = len(rates) - 1, rng.uniform(0.005, 0.025), rng.uniform(2.5, 4.5)

    def step(quality: int, x: str) -> Outcomes:
        success = 0.98 / (1 + math.exp(steepness * (inputs.index(x) - quality - 0.5)))
        for change, p in ((-1, drift), (0, 1 - 2 * drift), (1, drift)):
            successor = min(max(quality + change, 0), top)
            yield "ack", successor, p * success
            yield "lost", successor, p * (1 - success)

    def hear(state: tuple[int, int], y: str) -> tuple[int, int]:
        rate, streak = state  # -1 after one loss, -2 on probation at a new rate
        if y == "lost":
            return (max(rate - 1, 0), 0) if streak < 0 else (rate, -1)
        streak = max(streak, 0) + 1
        return (rate + 1, -2) if streak >= 10 and rate < top else (rate, streak % 10)

    return Plant(
        explore(top // 2, inputs, step),
        paying(inputs, outputs, lambda x, y: rates[inputs.index(x)] * (y == "ack")),
        state_table((0, 0), outputs, lambda state: str(inputs[state[0]]), hear),
    )


def heater(rng: random.Random) -> Plant:
    """Heat arrives some steps late and the sensor is coarse, against a thermostat."""
    inputs, outputs = ["off", "on"], ["cold", "ok", "hot"]
    dead_time, margin, pace = rng.choice([2, 3, 4]), rng.choice([2, 3]), rng.uniform(0.7, 0.9)
    top = 2 * margin + 2

    def step(state: tuple[Any, ...], x: str) -> Outcomes:
        level, arriving, *rest = (*state, x)
        moved = min(max(level + (1 if arriving == "on" else -1), 0), top)
        for new, p in ((moved, pace), (level, 1 - pace)):
            yield outputs[(new >= margin) + (new > top - margin)], (new, *rest), p

    def hear(sending: str, y: str) -> str:
        return {"cold": "on", "hot": "off"}.get(y, sending)

    return Plant(
        explore((top // 2, *["off"] * dead_time), inputs, step),
        paying(inputs, outputs, lambda x, y: (y == "ok") - 0.05 * (x == "on")),
        state_table("on", outputs, str, hear),
    )


def rate_limited_peer(rng: random.Random) -> Plant:
    """A hidden token bucket that locks out whoever overdraws it, against exponential back-off."""
    inputs, outputs = ["send", "wait"], ["accepted", "refused", "silence"]
    capacity, refill, lockout = rng.choice([2, 3, 5]), rng.uniform(0.3, 0.5), rng.choice([2, 3])

    def step(tokens: int, x: str) -> Outcomes:
        y = "silence" if x == "wait" else "accepted" if tokens > 0 else "refused"
        if y == "refused" or tokens < 0:
            yield y, -lockout if y == "refused" else tokens + 1, 1
            return
        left = tokens - (x == "send")
        yield y, min(left + 1, capacity), refill
        yield y, left, 1 - refill

    first_pause = lockout + round(2 / refill)  # tuned to outlast the lock-out and earn two tokens

    def hear(state: tuple[int, int], y: str) -> tuple[int, int]:
        pause, waiting = state
        if y == "refused":
            return min(2 * pause, 4 * first_pause), pause
        return (first_pause, 0) if y == "accepted" else (pause, max(waiting - 1, 0))

    return Plant(
        explore(capacity, inputs, step),
        paying(inputs, outputs, lambda _, y: {"accepted": 1, "refused": -0.5}.get(y, 0)),
        state_table((first_pause, 0), outputs, lambda state: "wait" if state[1] else "send", hear),
    )


def channel_hopping(rng: random.Random) -> Plant:
    """Channels that go bad in bursts, against hopping on after each loss."""
    count = rng.choice([2, 3, 4])
    inputs, outputs = [f"channel{i}" for i in range(count)], ["ack", "lost"]
    flips = [(rng.uniform(0.02, 0.08), rng.uniform(0.01, 0.05)) for _ in inputs]

    def step(good: tuple[int, ...], x: str) -> Outcomes:
        success = 0.85 if good[inputs.index(x)] else 0.2
        for new in itertools.product((0, 1), repeat=count):
            moves = zip(flips, good, new, strict=True)
            p = math.prod(flip[a] if a != b else 1 - flip[a] for flip, a, b in moves)
            yield "ack", new, p * success
            yield "lost", new, p * (1 - success)

    def hear(channel: int, y: str) -> int:
        return (channel + (y == "lost")) % count

    return Plant(
        explore((1,) * count, inputs, step),
        paying(inputs, outputs, lambda _, y: y == "ack"),
        state_table(0, outputs, inputs.__getitem__, hear),
    )


def protocol(rng: random.Random) -> Plant:
    """A machine that ignores most inputs in most states, and pays for one rare answer."""
    size, inputs = rng.randint(8, 30), [f"request{i}" for i in range(rng.randint(3, 6))]
    outputs = ["ignored", "fine", "busy", "error", "done"]
    moves = {(s, x): ("ignored", s) for s in range(size) for x in inputs}
    for s in range(size):
        forward, other = rng.sample(inputs, 2)
        moves[s, forward] = ("done" if s % 5 == 4 else rng.choice(outputs[:3]), (s + 1) % size)
        moves[s, other] = (rng.choice(outputs[1:4]), rng.randrange(size))

    def step(state: int, x: str) -> Outcomes:
        yield *moves[state, x], 0.97
        yield "busy", state, 0.03

    rewards = paying(inputs, outputs, lambda _, y: y == "done")
    return Plant(explore(0, inputs, step), rewards, None, 0.95, 30)


FAMILIES = (rate_adaptation, heater, rate_limited_peer, channel_hopping, protocol)

if __name__ == "__main__":
    for family in FAMILIES[:3]:
        example = Path(__file__).parents[2] / "examples" / family.__name__
        example.mkdir(exist_ok=True)
        family(random.Random(0)).write(example)
