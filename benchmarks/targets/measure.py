#!/usr/bin/env python3
"""Prints the flash, RAM, stack and worst-case instructions of a step on each board, for xieta and
for two encodings written by hand. Exits with 1 if xieta misses a target on the Cortex-M0."""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from encodings_by_hand import Machine, nested_switch, plain_arrays, read_machine

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# States, outputs and inputs: each width of state in each layout.
SIZES = [(4, 2, 2), (64, 4, 4), (200, 3, 5), (300, 3, 2), (1000, 8, 4)]
LARGEST_SWITCH = 256  # states; at 1000 it overflows the ATmega328P four times over


@dataclass(frozen=True)
class Subject:
    size: str
    encoding: str
    machine: Machine

    @property
    def name(self) -> str:
        return f"{self.encoding}_{self.size}"


@dataclass(frozen=True)
class Cost:
    flash: int
    ram: int
    stack: int
    instructions: int

    def __str__(self) -> str:
        return f"{self.flash} / {self.ram} / {self.stack}; {self.instructions}"


def run(*command: str | Path) -> bytes:
    return subprocess.run(
        command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=600
    ).stdout


def write_subjects(xieta: Path, work: Path) -> list[Subject]:
    """Writes each encoding of each size into a folder of its name."""
    subjects = []
    plant, table, generated = work / "plant.csv", work / "table.csv", work / "policy.hpp"
    for states, outputs, inputs in SIZES:
        shape = [f"-vstates={states}", f"-voutputs={outputs}", f"-vinputs={inputs}"]
        plant.write_bytes(run("awk", *shape, "-f", ROOT / "tests/firmware/random_plant.awk"))
        unshrunken = [f"--model={plant}", "--discount=0.5", "--tolerance=0"]
        run(xieta, "generate", *unshrunken, "--table", table, "-o", generated)
        machine = read_machine(table)
        headers = {"xieta": generated.read_text(), "arrays": plain_arrays(machine)}
        if states <= LARGEST_SWITCH:
            headers["switch"] = nested_switch(machine)
        for encoding, text in headers.items():
            subject = Subject(f"{len(machine.inputs)}x{outputs}x{inputs}", encoding, machine)
            (work / subject.name).mkdir()
            (work / subject.name / "policy.hpp").write_text(text)
            subjects.append(subject)
    return subjects


def expected_inputs(machine: Machine) -> bytes:
    """What every_transition.cpp must send."""
    inputs, state = [], 0
    for _ in machine.inputs:
        inputs += [machine.inputs[after] for after in [*machine.successors[state], state]]
        state = machine.successors[state][0]
    return bytes(inputs)


def trace(firmware: Path) -> tuple[bytes, list[int]]:
    """Runs firmware. Returns what it sent, and the address of each instruction that it ran."""
    emulator = (firmware.parent / "emulator.txt").read_text().splitlines()
    log = firmware.with_suffix(".trace")
    if emulator[0].startswith("qemu"):
        sent = run(*emulator, firmware, "-singlestep", "-d", "exec,nochain", "-D", log)
        lines = log.read_text().splitlines()
        return sent, [int(line.split("/")[1], 16) for line in lines if line.startswith("Trace")]
    sent = run(*emulator, firmware, log)
    return sent, [int(line, 16) for line in log.read_text().splitlines()]


def function_extent(firmware: Path, name: str) -> range:
    lines = run("nm", "--portability", firmware).decode().splitlines()
    _, _, address, size = next(line.split() for line in lines if line.startswith(f"{name} "))
    start = int(address, 16) & ~1  # the low bit marks Thumb code
    return range(start, start + int(size, 16))


def longest_step(firmware: Path, addresses: list[int]) -> int:
    """Counts from the step's first instruction to its return, with whatever it calls."""
    entry = function_extent(firmware, "step").start
    caller = function_extent(firmware, "board_main")
    longest, began = 0, None
    for time, address in enumerate(addresses):
        if address == entry:
            began = time
        elif began is not None and address in caller:
            longest, began = max(longest, time - began), None
    return longest


def section_sizes(binary: Path) -> list[int]:
    """The bytes of text, data and bss."""
    return [int(field) for field in run("size", binary).splitlines()[1].split()[:3]]


def measure(build: Path, subject: Subject) -> Cost:
    firmware = build / subject.name
    sent, addresses = trace(firmware)
    if sent[1:] != expected_inputs(subject.machine):
        sys.exit(f"{firmware} chose wrong inputs")
    compiled = build / "CMakeFiles" / f"{subject.name}_step.dir"
    text, _, _ = section_sizes(build / f"{subject.name}_alone")
    _, data, bss = section_sizes(next(compiled.glob("*.obj")))  # before the linker pads them
    usage = next(compiled.glob("*.su")).read_text()
    stack = sum(int(line.split("\t")[1]) for line in usage.splitlines())
    return Cost(text + data, sent[0] + data + bss, stack, longest_step(firmware, addresses))


def misses(costs: dict[str, Cost], subjects: list[Subject]) -> list[str]:
    targets = {}
    for subject in (subject for subject in subjects if subject.encoding == "xieta"):
        size, states = subject.size, len(subject.machine.inputs)
        ours, arrays = costs[subject.name], costs[f"arrays_{size}"]
        targets[f"{size}: no more flash than arrays"] = ours.flash <= arrays.flash
        targets[f"{size}: no slower than arrays"] = ours.instructions <= arrays.instructions
        targets[f"{size}: at most 14 instructions"] = ours.instructions <= 14
        if states <= 256:
            targets[f"{size}: one byte of RAM"] = ours.ram == 1
        if states == 64:
            switch = costs[f"switch_{size}"]
            targets[f"{size}: half the switch"] = 2 * ours.instructions <= switch.instructions
    return [target for target, met in targets.items() if not met]


def main() -> int:
    toolchains = {path.stem: path for path in sorted(ROOT.glob("toolchains/*.cmake"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xieta", type=Path, default=ROOT / "build/bin/xieta")
    parser.add_argument("--board", action="append", choices=toolchains, help="default: all")
    arguments = parser.parse_args()

    missed = []
    print("Each cell: flash / RAM / stack, in bytes; worst-case instructions.\n")
    print("| Board | States x outputs x inputs | xieta | Plain arrays | Nested switch |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        subjects = write_subjects(arguments.xieta, work)
        folders = "-DSUBJECTS=" + ";".join(str(work / subject.name) for subject in subjects)
        for board in arguments.board or toolchains:
            build = work / board
            run("cmake", "-S", HERE, "-B", build, "--toolchain", toolchains[board], folders)
            run("cmake", "--build", build)
            costs = {subject.name: measure(build, subject) for subject in subjects}
            for size in dict.fromkeys(subject.size for subject in subjects):
                cells = [costs.get(f"{way}_{size}", "") for way in ("xieta", "arrays", "switch")]
                print("|", " | ".join(map(str, [board, size, *cells])), "|")
            if board == "cortex-m0":
                missed = misses(costs, subjects)
    for target in missed:
        print(f"missed on the Cortex-M0, {target}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
