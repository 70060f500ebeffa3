#!/bin/bash
# The Arduino sketch builds with arduino-builder, and plays in an emulator.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

cp -r "$root/examples/arduino_uno" .
"$xieta" generate --trace "$example/log.csv" --rewards "$example/rewards.csv" --discount 0.95 \
  --standalone --vectors -o arduino_uno/policy.hpp

# Debian's Arduino core wants DECIMAL_DIG, which its avr-gcc defines only for C.
mkdir sketch
arduino-builder -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
  -tools /usr/bin -fqbn arduino:avr:uno -build-path "$scratch/sketch" \
  -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ arduino_uno/arduino_uno.ino

c++ "$root/targets/atmega328p/emulator.cpp" -lsimavr -o emulator
moves=$(echo CCCCCq | timeout 60 ./emulator sketch/arduino_uno.ino.elf)
expect "the play" "$moves" dcdcdc
