#!/usr/bin/env bash
# Holds modules that were compiled step by step, with parts reused, against plain nvcc's. Needs no GPU, and
# `kernelscope` on PATH.
set -euo pipefail
python3 "$(dirname "$0")/../bench/edit_loop.py" comment body argument position comment
