# shellcheck shell=bash
# The Debian and Ubuntu packages that KernelScope needs, and a way to install those that are missing.

# shellcheck disable=SC2034
build_packages=(
  g++ cmake ninja-build
  qt6-base-dev 'qt6-svg-dev|libqt6svg6-dev' qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-dejavu-core
  libsqlite3-dev libfmt-dev libcli11-dev libicu-dev nlohmann-json3-dev
  libboost-math-dev libzstd-dev zlib1g-dev libxxhash-dev libiberty-dev libdtl-dev
)
# shellcheck disable=SC2034
test_packages=(python3 binutils libbenchmark-dev libgtest-dev libgmock-dev git sqlite3 zstd poppler-utils)

is_installed() {
  local names
  IFS='|' read -ra names <<<"$1"
  dpkg-query -W -f='${db:Status-Status}\n' "${names[@]}" 2>/dev/null | grep -x installed >/dev/null || ((PIPESTATUS[1] == 0))
}

# The first of NAME|OTHER_NAME that this release has.
known_name() {
  local name
  for name in ${1//|/ }; do
    if [[ -n $(apt-cache show "$name" 2>/dev/null) ]]; then break; fi
  done
  echo "$name"
}

install_missing() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. docs/install.md lists what is needed." >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Some packages are missing. As root, run: apt-get install ${missing[*]%%|*}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]%%|*}" >&2
  # One unreachable source must not stop packages that come from the others.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  for package in "${!missing[@]}"; do
    [[ ${missing[package]} != *"|"* ]] || missing[package]=$(known_name "${missing[package]}")
  done
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}
