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

# Usage: install_from_conda_forge PACKAGE[=VERSION] WHAT_IS_SKIPPED_WITHOUT_IT
# For what the tests can do without. It goes in build/conda/PACKAGE.
install_from_conda_forge() {
  local folder="$PWD/build/conda/${1%%=*}"
  [[ -d $folder/lib ]] && return 0
  if ! command -v micromamba >/dev/null; then
    echo "Skipped: $2, because micromamba is missing"
  elif ! micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$1"; then
    rm -rf "$folder"
    echo "Skipped: $2, because conda-forge's $1 did not install"
  fi
}

# Usage: configure [CMAKE OPTION...]
configure() {
  cmake -S . -B build -G Ninja --log-level=WARNING "$@"
}

configure_with_tests() {
  install_packages build tracer test
  configure -DSCYTHE_BUILD_TESTS=ON
}

# Usage: build TARGET...
build() {
  cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
}
