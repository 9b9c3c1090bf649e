#!/usr/bin/env bash
# Compiles every built-in workload for an AMD GPU, and a few for an NVIDIA one.
# Needs no GPU, and `kernelscope` on PATH.
set -euo pipefail
example=$(dirname "$0")/../../examples/axpy.cu

compile_hip() { kernelscope compile --backend hip --arch gfx90a "$@"; }
compile_cuda() { kernelscope compile --backend cuda --arch sm_90 "$@"; }

# All four offset types are compiled, since rocPRIM takes a different one from algorithm to algorithm.
hip_workloads=(
  copy exclusive_scan_max exclusive_scan_sum exclusive_scan_by_key select_flagged select_if partition_flagged
  partition_if run_length_encode run_length_encode_non_trivial_runs radix_sort_keys radix_sort_pairs
  segmented_sort segmented_radix_sort
)
compile_hip "${hip_workloads[@]}" -a T=I32 -a KeyT=I32 -a ValueT=I32 -a IsInPlace=false
compile_hip her mixed_intensity "$example"

# cub-public-calls.sh stops short of device code. Here, all but select get a type that CUB would not pick.
compile_cuda exclusive_scan_sum exclusive_scan_by_key select_if radix_sort_keys \
  -a T=I32 -a KeyT=I32 -a ValueT=I32 -a IsInPlace=false -a OffsetT=I64
compile_cuda her "$example"
