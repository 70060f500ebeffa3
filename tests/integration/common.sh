# shellcheck shell=bash disable=SC2034  # its variables are for the scripts that source it
# Starts an integration test, whose argument is the build folder, in an empty folder outside the
# checkout.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
xieta=$build/bin/xieta
example=$root/examples/tit_for_two_tats

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*"
  exit 1
}

# expect WHAT ACTUAL EXPECTED
expect() { [[ $2 == "$3" ]] || fail "$1 is '$2', not '$3'"; }

# Makes a user's firmware project, with a space in its path, and enters it.
enter_consumer() {
  cp -r "$root/tests/integration/consumer" "my firmware"
  cp -r "$root/targets" "$root/toolchains" "$example/log.csv" "$example/rewards.csv" "my firmware"
  cd "my firmware"
}

# Prints the consumer's moves against an opponent who always cooperates.
consumer_moves() {
  cmake --build build >&2
  local emulator
  mapfile -t emulator <build/emulator.txt
  timeout 60 "${emulator[@]}" build/firmware </dev/null
}
