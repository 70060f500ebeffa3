"""The ways in which a controller is usually written by hand, behind a generated header's names."""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    inputs: list[int]  # by state
    successors: list[list[int]]  # by state, then output


def read_machine(table: Path) -> Machine:
    """Reads `xieta generate --table`, whose symbols here are a letter and one digit."""
    inputs: dict[int, int] = {}
    successors: dict[int, dict[str, int]] = {}
    with table.open() as file:
        for row in csv.DictReader(file):
            state = int(row["state"])
            inputs[state] = int(row["input"][1:])
            successors.setdefault(state, {})[row["output"]] = int(row["next"])
    states = range(len(inputs))
    return Machine(
        [inputs[state] for state in states],
        [[after for _, after in sorted(successors[state].items())] for state in states],
    )


def header(machine: Machine, tables: str, step: str) -> str:
    return f"""#include <xieta/flash.h>
namespace policy {{
enum class Input : uint8_t {{}};
enum class Output : uint8_t {{}};
using State = {"uint8_t" if len(machine.inputs) <= 256 else "uint16_t"};
constexpr size_t state_count = {len(machine.inputs)};
constexpr size_t output_count = {len(machine.successors[0])};
{tables}
struct Controller {{
  State state = 0;
  __attribute__((always_inline)) Input step(Output output) {{
    const uint8_t y = static_cast<uint8_t>(output);
    {step}
  }}
}};
}}
"""


def braced(values: list[int] | list[str]) -> str:
    return "{" + ", ".join(map(str, values)) + "}"


def plain_arrays(machine: Machine) -> str:
    rows = braced([braced(row) for row in machine.successors])
    tables = f"""
const State next[state_count][output_count] XIETA_FLASH = {rows};
const uint8_t inputs[state_count] XIETA_FLASH = {braced(machine.inputs)};"""
    step = """if (y < output_count) state = XIETA_READ(next[state][y]);
    return Input(XIETA_READ(inputs[state]));"""
    return header(machine, tables, step)


def nested_switch(machine: Machine) -> str:
    lines = ["switch (state) {"]
    for state, row in enumerate(machine.successors):
        lines.append(f"case {state}: switch (y) {{")
        for output, after in enumerate(row):
            lines.append(
                f"  case {output}: state = {after}; return Input({machine.inputs[after]});"
            )
        lines.append(f"  default: return Input({machine.inputs[state]}); }}")
    lines.append("default: __builtin_unreachable(); }")
    return header(machine, "", "\n".join(lines))
