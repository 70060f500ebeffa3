#!/bin/bash
# check_echo.sh EMULATOR... FIRMWARE: every byte value crosses the UART both ways, each sent only
# after the last one's answer, and the exit status comes back.
set -euo pipefail

rm -f to_board from_board
mkfifo to_board from_board
timeout 60 "$@" <to_board >from_board &
exec 3>to_board 4<from_board

for byte in {0..255}; do
  printf %b "\\0$(printf %o "$byte")" >&3
  answer=$(od -An -N1 -tu1 <&4)
  ((answer == (byte + 1) % 256)) || { echo "sent $byte, and got '$answer'"; exit 1; }
done

status=0
wait $! || status=$?
((status == 42)) || { echo "exit status $status, not 42"; exit 1; }
