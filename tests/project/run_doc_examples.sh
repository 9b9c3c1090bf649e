#!/usr/bin/env bash
# run_doc_examples.sh PAGE BUILD_FOLDER
# Runs each `sh` block of a Markdown page in an empty folder, with no display and no GPU. $DEMO names the
# bundled recording and $EXAMPLES the examples. A block that needs a GPU or root is marked `console`.
set -euo pipefail
shopt -s nullglob
page=$1
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Lines that call ./run are left out, since ./run test is what runs this.
awk -v scratch="$scratch" '
  block && /^ *```/ { close(block); block = ""; next }
  block && !/^ *\.\/run( |$)/ { sub("^" indent, ""); print > block }
  /^ *```sh *$/ { block = sprintf("%s/%05d.sh", scratch, NR); indent = $0; sub(/`.*/, "", indent) }
' "$page"

export PATH=$build/bin:$PATH HOME=$scratch/home KERNELSCOPE_CACHE=$build/test-cache
export DEMO=$build/share/kernelscope/offset-study.kscope.zst EXAMPLES=$build/share/kernelscope/examples
export CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME XDG_DATA_HOME
mkdir "$HOME"

status=0
for block in "$scratch"/*.sh; do
  folder=${block%.sh}
  mkdir "$folder"
  if ! (cd "$folder" && bash -eux "$block" </dev/null >"$scratch/output" 2>&1); then
    echo "$page:$((10#${folder##*/})): this block failed:"
    tail -n 40 "$scratch/output"
    status=1
  fi
done
exit $status
