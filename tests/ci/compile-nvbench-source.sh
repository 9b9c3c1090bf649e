#!/usr/bin/env bash
# Lists and compiles an nvbench source with nvcc. Needs no GPU, and `kernelscope` on PATH.
set -euo pipefail
source=$(dirname "$0")/nvbench_gpu.cu

listing=$(kernelscope list "$source")
grep -E 'Stream +own default other$' <<<"$listing"

report=$(kernelscope compile --backend cuda --arch sm_80 "$source" -a T=F32 -a Stream=other 2>&1)
echo "$report"
[[ $(grep -c '^in_place<' <<<"$report") == 1 && $report == *'in_place<F32, other>'* ]]
