# shellcheck shell=bash
# What the other scripts share. They run in the repository's root, and build in build/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Usage: install_packages GROUP...
install_packages() {
  command -v dpkg-query >/dev/null || return 0 # Elsewhere, CMake names what is missing.

  local group package missing=()
  while read -r group package; do
    if [[ " $* " == *" $group "* ]] &&
      [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1) != installed* ]]; then
      missing+=("$package")
    fi
  done <scripts/packages.txt
  ((${#missing[@]} > 0)) || return 0

  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      fail "Scythe needs these packages. Install them as root, and try again:" \
        "  apt-get update && apt-get install ${missing[*]}"
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
}

# Usage: configure [CMAKE OPTION...]
configure() {
  cmake -S . -B build -G Ninja --log-level=WARNING "$@"
}

configure_with_tests() {
  install_packages build test
  configure -DSCYTHE_BUILD_TESTS=ON
}

# Usage: build TARGET...
build() {
  cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
}
