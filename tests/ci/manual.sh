#!/usr/bin/env bash
# manual.sh [PAGE...]
# Runs the commands of the manual that need more than an empty folder: its `console` blocks, workflow steps
# and Python. They get the files that they name, the CPU in place of a GPU, and manual/stand-in.sh in place of
# a cluster. The tests run the `sh` blocks. Never run: ./run, .ci/run, and installing as root.
# ssh-and-slurm.sh tries install-runner.
set -euo pipefail
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
cd "$root"
(($# > 0)) || set -- README.md docs/*.md
source tests/project/doc_blocks.sh
use_build "$root/build"

export KS_BIN=$root/build/bin PATH=$scratch/bin:$PATH GITHUB_STEP_SUMMARY=summary.md
mkdir "$scratch/bin"
for name in ssh srun docker compute-sanitizer sudo python kernelscope-runner rocprofv3 kernelscope; do
  install tests/ci/manual/stand-in.sh "$scratch/bin/$name"
done
cp "$KS_BIN/kernelscope" "$scratch/bin/kernelscope-with-gpu"

# What a reader has at hand: a repository with a kernel, two versions of CCCL, a trace and results.
make_readers_files() {
  cp "$EXAMPLES/axpy.cu" .
  cp axpy.cu my_kernel.cu
  cp "$EXAMPLES/tunable.cu" .
  touch train.py library.h
  git init -q -b main
  git add .
  git -c user.name=test -c user.email=test@example.invalid commit -qm first
  git tag v1.0
  git -c user.name=test -c user.email=test@example.invalid commit -qm second --allow-empty
  git update-ref refs/remotes/origin/main HEAD
  mkdir cccl-2.8.5 cccl-3.2.0
  echo '{"traceEvents": [{"ph": "X", "cat": "kernel", "name": "gemm", "pid": 0, "tid": 7, "ts": 1, "dur": 5}]}' |
    gzip >trace.json.gz
  printf '%s\n' function,a_type,uplo,N,hipblas-Gflops,hipblas-GB/s,hipblas-us her,f32_c,L,128,6.6,6.7,10 >hipblas-her.txt
  kernelscope run her --backend host -q -a T=f32_c -a Impl=own -o her.kscope
}
mkdir "$scratch/files"
(cd "$scratch/files" && make_readers_files)

prepare() {
  if grep -q 'cmake .*-D' "$1"; then
    # Other options would spoil the build that is being tested.
    git -C "$root" ls-files -z | tar -C "$root" --null -T - -c | tar -x
    export CMAKE_BUILD_TYPE=None CMAKE_GENERATOR=Ninja
  elif grep -q cmake "$1"; then
    cd "$root"
  else
    cp -a "$scratch/files/." .
  fi
}

prepare_workflow() {
  sed -i -n -e 's/${{ github.base_ref }}/main/' -e 's/^- run: //p' "$1" && prepare "$1"
}

# Debian's own Python is the one that has python3-pandas.
prepare_python() {
  kernelscope import "$DEMO" -o run.kscope && mv "$1" block.py && echo "/usr/bin/python3 block.py" >"$1"
}

status=0
for page in "$@"; do
  if awk '/^ *```/ && fences++ % 2 == 0 { print FILENAME ":" NR ": " $1 }' "$page" |
    grep -vE '```(sh|console|yaml|python|text)$'; then
    echo "Nothing runs this block. Mark commands as sh or console, and other text as text."
    status=1
  fi
  run_blocks "$page" console prepare || status=1
  run_blocks "$page" yaml prepare_workflow || status=1
  run_blocks "$page" python prepare_python || status=1
  echo "$page: done after $SECONDS s"
done
((status == 0))
