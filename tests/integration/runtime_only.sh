#!/bin/bash
# A project with a ready-made header builds where no package or library can be found.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

"$xieta" generate --trace "$example/log.csv" --rewards "$example/rewards.csv" --discount 0.95 \
  -o policy.hpp
cp "$example/play.cpp" .
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
add_subdirectory("$root" xieta)
add_executable(play play.cpp)
target_link_libraries(play PRIVATE xieta::runtime)
END

cmake -S . -B build -DCMAKE_FIND_ROOT_PATH="$scratch" \
  -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY
cmake --build build
expect "the play" "$(build/play | head -1)" "controller: dcdcdcdcdcdcdcdcdcdc"
expect "the number of compiled files" "$(find build -name '*.cpp.o' | wc -l)" 1
