#!/bin/bash
# A cross build fetches xieta and builds it as a host tool, whatever the environment says.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

git init --quiet --initial-branch main upstream
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,generator,runtime} upstream
# The build rules are under test, and compiling every source again would take minutes. So this tool
# has one folder, and hands its arguments to the one that is already built.
find upstream/generator -name '*.cpp' ! -path '*/support/*' -delete
cat >upstream/generator/main.cpp <<EOF
#include <unistd.h>
int main(int, char** argv) { return execv("$xieta", argv); }
EOF
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.org commit --quiet --message Sources

enter_consumer
export CMAKE_TOOLCHAIN_FILE=$PWD/toolchains/rv32imc.cmake CXX=riscv64-unknown-elf-g++
cmake -S . -B build -G Ninja -DXIETA_URL="file://$scratch/upstream" \
  -DXIETA_HOST_CMAKE_ARGS=-DCMAKE_BUILD_TYPE=None
expect "the play" "$(consumer_moves)" dcdcdc

[[ $(cmake --build build) != *Generating* ]] || fail "the header was generated again for nothing"
echo "// changed" >>build/_deps/xieta-src/generator/main.cpp
[[ $(cmake --build build) == *Generating*policy.hpp* ]] || fail "the header ignored a new tool"
