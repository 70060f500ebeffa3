#!/bin/bash
# check_replay.sh XIETA PLANT CONTROLLER EMULATOR... FIRMWARE: given the outputs of a run on
# the host, the firmware must choose the same inputs. An unknown output now and then changes nothing.
set -euo pipefail

"$1" simulate "$2" --controller "$3" --steps 1000 --episode-length 100 -o host.csv
awk -F, '
  NR == 1 { next }
  NR > 2 && $1 != episode { print "reset" }
  NR % 10 == 0 { print "unknown"; print $2 > "expected.txt" }
  { print $3; print $2 > "expected.txt"; episode = $1 }
  END { print "end" }' host.csv >outputs.txt

timeout 60 "${@:4}" <outputs.txt >inputs.txt
diff expected.txt inputs.txt
