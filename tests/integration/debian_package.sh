#!/bin/bash
# Firmware and the example build from the .deb alone, and follow changes to their inputs.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B package
[[ $(dpkg-deb --field package/*.deb Depends) == *libboost-program-options* ]] ||
  fail "the package does not name its libraries"
dpkg-deb --extract package/*.deb installed
PATH=$scratch/installed/usr/bin:$PATH

cmake -S "$example" -B example
cmake --build example
expect "the example's play" "$(example/play | head -1)" "controller: dcdcdcdcdcdcdcdcdcdc"

enter_consumer
# The AVR's compiler defaults to C++98, so the package must ask for more.
cmake -S . -B build --toolchain toolchains/atmega328p.cmake
expect "the play" "$(consumer_moves)" dcdcdc
rm -r build

cmake -S . -B build -G "Unix Makefiles" --toolchain toolchains/cortex-m0.cmake
expect "the play" "$(consumer_moves)" dcdcdc

regenerations() { cmake --build build | grep -c "Generating.*policy.hpp" || true; }
expect "regenerations with no change" "$(regenerations)" 0
cp build/policy.xieta/policy.hpp first.hpp
for changed in log.csv "$scratch/installed/usr/bin/xieta"; do
  touch "$changed"
  expect "regenerations after $changed changes" "$(regenerations)" 1
  cmp first.hpp build/policy.xieta/policy.hpp
done

sed -i 's/^c,C,1$/c,C,5/' rewards.csv
expect "the play when cooperation pays best" "$(consumer_moves)" cccccc
