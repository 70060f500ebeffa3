#!/bin/bash
# Includes point one way: each folder of the generator uses only the layers below its own, and the
# runtime only itself and two freestanding headers.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

declare -A layer=([support]=0 [domain]=1 [markov]=2 [read]=3 [learn]=3 [value]=3 [plan]=4
  [assess]=5 [emit]=6 [cli]=7)

# Prints each file under a folder beside each header that it includes.
includes() {
  (cd "$1" && grep -rE '^\s*#\s*include' .) | sed -E 's|^\./([^:]*):[^"<]*["<]([^">]*).*|\1 \2|'
}

checked=0
while read -r file header; do
  from=${file%%/*} to=${header%%/*}
  [[ $file != main.cpp ]] || from=cli
  [[ -v layer[$from] ]] || fail "generator/$from has no layer"
  [[ $header != *../* ]] || fail "generator/$file includes $header by a relative path"
  [[ -v layer[$to] && $to != "$from" ]] || continue
  ((layer[$to] < layer[$from])) || fail "generator/$file includes $header"
  ((++checked))
done < <(includes "$root/generator")
((checked > 0)) || fail "no includes were found"

while read -r file header; do
  [[ $header =~ ^(stddef\.h|stdint\.h|xieta/[a-z_]+\.h(pp)?)$ ]] ||
    fail "runtime/include/$file includes $header"
done < <(includes "$root/runtime/include")
