#!/usr/bin/env bash
# cub-public-calls.sh [CCCL]   checks that a change which only CUB's public calls reach is never missed
#
# A copy of CUB is altered so that, on request, each public call launches one more kernel. Every row of every
# CUB workload must then launch that kernel, or else be a stand-in. The workloads' host code runs against a
# fake CUDA runtime, so this needs no GPU. It takes the toolkit's CUB unless it is given a CCCL checkout.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
workloads=$here/../../engine/workloads

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fail() { echo "FAILED: $1" >&2 && exit 1; }

includes=(-I"$scratch" -I"$workloads/include" -I"$workloads/builtin")
if (($# > 0)); then
  cub=$1/cub/cub
  includes+=(-I"$1/thrust" -I"$1/libcudacxx/include")
else
  cub=$(dirname "$(nvcc -M -x cu - <<<'#include <cub/version.cuh>' | grep -om1 '[^ ]*/cub/version.cuh')")
fi

# Each public call opens with an NVTX range. On its line goes the launch, on the default stream.
cp -rL "$cub" "$scratch/cub"
sed -i 's/^ *[A-Z_]*NVTX_RANGE_SCOPE_IF(d_temp_storage,/if (d_temp_storage) launch_marker(); &/' \
  "$scratch"/cub/device/device_*.cuh
cat >"$scratch/marker.h" <<'EOF'
#include <cstdlib>
static __global__ void marker_kernel() {}
static __host__ __device__ void launch_marker() {
#ifndef __CUDA_ARCH__
  if (std::getenv("MARK_PUBLIC_CALLS") != nullptr) marker_kernel<<<1, 1>>>();
#endif
}
EOF

# build NAME VARIANT...   makes a program of several workloads, so that they share the cost of CUB's headers.
# A variant is a workload with its template arguments, in which @ stands for each offset type in turn.
build() {
  local program=$scratch/$1 variant offset rows=()
  shift
  for variant in "$@"; do
    for offset in I32 U32 I64 U64; do rows+=("${variant/@/$offset}"); done
  done
  printf '%s\n' "${rows[@]}" >"$program.rows"
  {
    echo '#include "marker.h"'
    printf '%s\n' "${@%<*}" | uniq | sed 's/.*/#define workload &\n#include "&.cu"\n#undef workload/'
    echo '#include <kernelscope/module.h>'
    echo "KS_DEFINE_MODULE($(IFS=, && echo "${rows[*]/#/\&}"))"
  } >"$program.cu"
  nvcc -std=c++17 --extended-lambda --expt-relaxed-constexpr -fdevice-syntax-only -Xcompiler -O0 -w \
    -gencode arch=compute_90,code=compute_90 "${includes[@]}" -c "$program.cu" \
    -o "$program.o"
  nvcc -std=c++17 -x c++ -DFAKE_ARCHITECTURE=90 "${includes[@]}" -cudart shared \
    "$here"/cub-public-calls/*.cu -Xlinker "$program.o" -o "$program"
}

list_launches() {
  for program in "$scratch/first" "$scratch/second"; do xargs -a "$program.rows" "$program"; done
}

build first 'radix_sort_keys<I32,@>' 'radix_sort_pairs<I32,I32,@>' 'segmented_sort<I32,@>' \
  'segmented_radix_sort<I32,@>' 'exclusive_scan_sum<I32,@>' 'exclusive_scan_max<I32,@>'
build second 'select_if<I32,@,false>' 'select_if<I32,@,true>' 'select_flagged<I32,@,false>' \
  'select_flagged<I32,@,true>' 'partition_if<I32,@>' 'partition_flagged<I32,@>' 'run_length_encode<I32,@>' \
  'run_length_encode_non_trivial_runs<I32,@>' 'exclusive_scan_by_key<I32,I32,@>'

list_launches >"$scratch/plain"
MARK_PUBLIC_CALLS=1 list_launches >"$scratch/marked"
rows_of() { cut -d' ' -f1 | sort -u; }
workloads_of() { sed -E 's/,[IU](32|64)(,true|,false)?> .*/\2>/' | sort -u; }

missed=$(grep -v -e marker_kernel -e ' stand-in' "$scratch/marked" | rows_of || true)
[[ -z $missed ]] || fail "these rows miss a change to the public call, and are no stand-ins:"$'\n'"$missed"

unreached=$(comm -23 <(workloads_of <"$scratch/marked") \
  <(grep ' public .*marker_kernel' "$scratch/marked" | workloads_of))
[[ -z $unreached ]] || fail "no offset type makes the public call in:"$'\n'"$unreached"

stand_ins=$(grep ' stand-in' "$scratch/plain" | rows_of || true)
[[ -z $stand_ins ]] || fail "these rows are stand-ins with an unaltered CUB:"$'\n'"$stand_ins"

twins=$(sort -k3 "$scratch/plain" | uniq -D -f2 | rows_of)
[[ -z $twins ]] || fail "these rows launch the very same kernels, so one lost its offset type:"$'\n'"$twins"

echo "$(wc -l <"$scratch/plain") rows: $(grep -c marker_kernel "$scratch/marked") make the public call," \
  "and $(grep -c ' stand-in' "$scratch/marked") become stand-ins when it changes"
