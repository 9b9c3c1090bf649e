#!/usr/bin/env bash
# tidy.sh [TARGET...]   runs clang-tidy on the code of these CMake targets, or on all code
#
# clang-tidy spends most of its time in system headers. So each target is checked as one unity file, from
# a configuration that is never built, and pays for those headers once.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
lint=$PWD/build/tidy

rm -rf "$lint"
cmake -S . -B "$lint" -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DKS_BUILD_TESTS=ON -DKS_BUILD_BENCHMARKS=ON -DKS_BUILD_FUZZERS=ON >/dev/null

# The longest first, so that no core is left with one at the end.
targets=$(IFS='|' && echo "${*:-[^/]*}")
mapfile -t units < <(find "$lint" -regextype egrep -regex ".*/($targets)\.dir/Unity/.*\.cxx" -printf '%s %p\n' |
  sort -rn | cut -d' ' -f2-)
((${#units[@]} > 0)) || { echo "No such target: $*" >&2 && exit 2; }

check() {
  local output
  output=$(clang-tidy --quiet --config-file=.clang-tidy "$@" 2>&1) || { echo "$output" && return 1; }
}
export -f check

status=0
printf '%s\0' "${units[@]}" | xargs -0 -n1 -P"$(nproc)" bash -c 'check "$@"' check -p "$lint" || status=1

# The other sources are either kept out of their target's unity file, or compiled by KernelScope on demand.
if (($# == 0)); then
  while read -r source; do
    if grep -qF "\"file\": \"$PWD/$source\"" "$lint/compile_commands.json"; then
      check -p "$lint" "$source" || status=1
    else
      check "$source" -- -std=c++17 -I. -Iengine/workloads || status=1
    fi
  done < <(comm -23 <(git ls-files '*.cpp' | sort) <(sed -n "s|^#include \"$PWD/\(.*\)\"|\1|p" "${units[@]}" | sort -u))
fi
((status == 0)) && echo "clang-tidy has no findings in ${#units[@]} targets"
