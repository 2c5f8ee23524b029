# shellcheck shell=bash
# What the other scripts share. They run in the repository's root, and build in build/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Prints a line for apt's sources. Debian 12 has Clang 22 only among its security updates, which a
# root from debootstrap does not list. They lie beside the main archive.
security_source() {
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' |
    sed -nE '1s|^(.*[^/])/*$|deb \1-security bookworm-security main|p'
}

# Usage: apt_install PACKAGE...
# Runs apt-get behind the words in as_root.
apt_install() {
  local apt=("${as_root[@]}" apt-get --quiet) sources=$PWD/build/apt-sources.list
  "${apt[@]}" update
  if [[ -z $(apt-cache madison clang-22) ]]; then
    mkdir -p build
    { cat /etc/apt/sources.list 2>/dev/null || true; echo; security_source; } >"$sources"
    echo "No source of apt has clang-22, so this call also reads: $(tail -n1 "$sources")"
    apt+=(--option "Dir::Etc::SourceList=$sources")
    "${apt[@]}" update || fail "Add bookworm-security to apt's sources, and try again."
  fi
  "${apt[@]}" install --yes --no-install-recommends "$@"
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
        "  apt-get update && apt-get install ${missing[*]}" \
        "docs/install.md says how to do without root."
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing ${missing[*]}"
  apt_install "${missing[@]}"
}

# Usage: install_from_pypi FOLDER PACKAGE==VERSION WHAT_IS_SKIPPED_WITHOUT_IT
# For what the tests can do without. It goes in build/FOLDER.
install_from_pypi() {
  local folder=build/$1
  [[ -e $folder/$2 ]] && return 0
  if /usr/bin/python3 -m venv "$folder" &&
    "$folder/bin/python" -m pip install --quiet --no-deps --retries 1 "$2"; then
    touch "$folder/$2"
  else
    echo "Skipped: $3, because $2 did not install"
  fi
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

# Usage: with_tuned_heap COMMAND...
# Clang and its tools are about a tenth faster with their heap in huge pages.
with_tuned_heap() {
  GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864 "$@"
}

# Usage: build TARGET...
build() {
  with_tuned_heap cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "$@"
}
