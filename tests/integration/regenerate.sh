#!/bin/bash
# regenerate.sh BUILD: a header is generated again when its spec, a log that the spec names, or the
# tool changes, and only then.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$1/bin/xieta" "$work/tool"
cd "$work"
mkdir "my logs"
cp "$root"/examples/tit_for_two_tats/{log,rewards}.csv "my logs"
printf '%s\n' 'trace = "log.csv"' 'rewards = "rewards.csv"' 'horizon = 20' 'learner = "window"' \
  >"my logs/spec.toml"
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(regenerate LANGUAGES CXX)
add_subdirectory("$root" xieta)
xieta_generate(policy SPEC "my logs/spec.toml")
END
cmake -S . -B build -DXIETA_EXECUTABLE="$work/tool"

generates() { [[ $(cmake --build build) == *Generating\ policy* ]]; }
generates
for changed in "my logs/spec.toml" "my logs/log.csv" tool; do
  if generates; then echo "generated without a change"; exit 1; fi
  touch "$changed"
  generates || { echo "missed a change to $changed"; exit 1; }
done
