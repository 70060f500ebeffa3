#!/bin/bash
# plant.sh RESULT STEPS CHANGE EMULATOR... FIRMWARE: plays a fading radio link to the firmware for
# STEPS packets. After CHANGE of them, interference takes half of those that would arrive. The
# firmware's other lines go to RESULT, and what it earned and when it raised alarms to RESULT.score.
set -euo pipefail
result=$1 steps=$2 change=$3

rm -f "$result".{to,from}
mkfifo "$result".{to,from}
timeout 120 "${@:4}" <"$result.to" >"$result.from" &
exec 3>"$result.to" 4<"$result.from"

seed=$steps
chance() { (((seed = seed * 48271 % 2147483647) % 100 < $1)); }

step=0 faded=0 reward=0 alarms=()
while read -r line <&4; do
  case $line in
    alarm) alarms+=("$step"); continue ;;
    '?slow') pay=1 arrives=$((faded ? 90 : 98)) ;;
    '?fast') pay=2 arrives=$((faded ? 10 : 95)) ;;
    *) echo "$line"; continue ;;
  esac
  if ((++step > steps)); then printf q >&3; break; fi
  if ((step > change)); then arrives=$((arrives / 2)) pay=0; fi
  # The answer's byte is the strength in -dBm: F is -70, and Z is -90.
  if ! chance "$arrives"; then answer=. pay=0; elif chance $((faded ? 85 : 15)); then answer=Z; else answer=F; fi
  printf %s $answer >&3
  reward=$((reward + pay))
  if chance 10; then faded=$((1 - faded)); fi
done >"$result.part"
wait $!
echo "$reward ${alarms[0]:-0}" >"$result.score"
mv "$result.part" "$result"
