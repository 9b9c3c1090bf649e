#!/usr/bin/env bash
# Compiles a kernel with one planted cause after another, and checks that `explain` leads with it. Needs no
# GPU, and `kernelscope` on PATH. The figures are held against what ptxas prints.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
source=$here/planted_causes.cu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect ARCHITECTURE FLAGS PATTERN [OPTION...]   the leading finding, as "kind ref cmp", must match
expect() {
  kernelscope compile "$source" --arch "$1" --cmp "flags:$2" "${@:4}" -o "$scratch/code.kscope" 2>"$scratch/log" ||
    { cat "$scratch/log" >&2 && exit 1; }
  local found
  found=$(kernelscope explain "$scratch/code.kscope" --json | python3 -c '
import json, sys
findings = [finding for row in json.load(sys.stdin)["rows"] for finding in row["findings"]]
print("{kind} {ref:g} {cmp:g}".format(**findings[0]) if findings else "none")')
  echo "$1 $2: $found"
  [[ $found =~ ^$3$ ]] || { echo "FAILED: expected $3" >&2 && exit 1; }
}

expect gfx90a -DSPILL 'spills 0 [0-9]+'
expect gfx90a -DNARROW 'access_width 128 32'
# One block of 47 KiB fits in a compute unit, where fourteen of 4.5 KiB do.
expect gfx90a -DSHARED_FLOATS=11000 'occupancy 0.875 0.0625'

stack=$(nvcc -std=c++17 -O3 --extended-lambda --expt-relaxed-constexpr -cubin -arch=sm_90 -Xptxas -v -DSPILL \
  -I"$here/../../engine/workloads/include" "$source" -o /dev/null 2>&1 | grep -oE '[1-9][0-9]* bytes stack frame')
expect sm_90 -DSPILL "spills 0 ${stack%% *}"
expect sm_90 -DNARROW 'access_width 128 32' --source-lines
narrow_line=$(grep -n 'volatile float\*>' "$source" | cut -d: -f1)
kernelscope explain "$scratch/code.kscope" --assembly >"$scratch/assembly"
grep -E 'LDG.E.128 .* (changed|removed)' "$scratch/assembly"
grep -E "LDG.* planted_causes.cu:$narrow_line" "$scratch/assembly"
# Four blocks of 47 KiB fit in a multiprocessor, where sixteen would fill it.
expect sm_90 -DSHARED_FLOATS=11000 'occupancy 1 0.25'
expect sm_90 -DTHREADS=256 'launch_shape 128 256'
expect sm_90 -DUNUSED none
