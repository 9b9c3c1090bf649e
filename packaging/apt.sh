# shellcheck shell=bash
# The Debian and Ubuntu packages that KernelScope needs, and a way to install those that are missing.

# shellcheck disable=SC2034
build_packages=(
  g++ cmake ninja-build
  qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-dejavu-core
  libsqlite3-dev libfmt-dev libcli11-dev libsimdjson-dev libfast-float-dev nlohmann-json3-dev
  libboost-math-dev libzstd-dev zlib1g-dev libxxhash-dev libiberty-dev libdtl-dev
)
# shellcheck disable=SC2034
test_packages=(python3 libbenchmark-dev libgtest-dev libgmock-dev git sqlite3 zstd poppler-utils)

install_missing() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. docs/install.md lists what is needed." >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Some packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source must not stop packages that come from the others.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}
