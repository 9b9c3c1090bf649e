#!/usr/bin/env bash
# Makes build/kernelscope-VERSION-linux-ARCH.tar.xz, and the same of the runner alone. They need no root, and no
# glibc newer than 2.28. Run it on Debian 12 or later, with micromamba and python3 on PATH.
set -euo pipefail
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
work=${KS_PORTABLE_FOLDER:-$root/build/portable}
env=$work/env
mkdir -p "$work/debian" "$root/build"

platform=linux-$(uname -m | sed 's/x86_64/64/')
if [[ ! -d $env/conda-meta ]]; then
  micromamba create --yes --quiet --prefix "$env" --channel conda-forge --override-channels \
    "gxx_$platform" "sysroot_$platform=2.28" cmake ninja patchelf \
    qt6-main libgl-devel fmt cli11 nlohmann_json xxhash libboost-headers zstd zlib libsqlite icu
fi

# conda-forge has none of these. libiberty's demangler needs next to nothing of the C library.
cd "$work/debian"
if [[ ! -f qcustomplot/qcustomplot.cpp ]]; then
  mkdir -p lists/partial
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -m1 -E '/debian/? [a-z]+ main$' | sed 's/^deb-src/& [signed-by=\/usr\/share\/keyrings\/debian-archive-keyring.gpg]/' |
    sed 'p; s/^deb-src/deb/' >sources.list
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$PWD/lists" -o Dir::Cache=/dev/null -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" download libdtl-dev libiberty-dev fonts-dejavu-core
  for package in ./*.deb; do dpkg-deb --extract "$package" .; done
  "${apt[@]}" source --download-only qcustomplot
  dpkg-source --extract ./qcustomplot_*.dsc qcustomplot
fi

in_env() { micromamba run --prefix "$env" "$@"; }
in_env cmake -S "$root" -B "$work/build" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$env" \
  -DKS_QCUSTOMPLOT_SOURCE="$PWD/qcustomplot" -DDTL_FOLDER="$PWD/usr/include" -DIBERTY_FOLDER="$PWD/usr/include" \
  -DIBERTY_LIBRARY="$(find "$PWD/usr/lib" -name libiberty.a)" -DKS_FONT_FOLDER="$PWD/usr/share/fonts/truetype/dejavu"
in_env cmake --build "$work/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
in_env python3 "$root/packaging/portable/bundle.py" "$work" "$root/build"
