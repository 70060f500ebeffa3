# shellcheck shell=bash disable=SC2034  # its variables are for the scripts that source it
# Shared by the scripts: enters the checkout, and knows which Debian packages each job needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

generator_packages=(
  g++ cmake ninja-build libabsl-dev libboost-program-options-dev libcsv-dev libeigen3-dev
  libfmt-dev liblpsolve55-dev libtomlplusplus-dev libutf8proc-dev nlohmann-json3-dev zlib1g-dev
)
firmware_packages=(
  gcc-arm-none-eabi qemu-system-arm gcc-riscv64-unknown-elf qemu-system-misc
  gcc-avr avr-libc libsimavr-dev libelf-dev
)
test_packages=(
  doctest-dev clang arduino-builder arduino-core-avr chromium dpkg-dev file git graphviz make python3
)

# Installs those of the named packages that are missing, and says so first.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so assuming that you have the equivalents of: $*"
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing with apt-get: ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
}

# CMake reads both. An existing build/ keeps its own generator.
export CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
