# shellcheck shell=bash
# Runs the command blocks of a Markdown page, with no display, no GPU and a private home.

# use_build BUILD_FOLDER
# $DEMO then names the bundled recording, $EXAMPLES the examples, and $scratch a temporary folder.
use_build() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  export PATH=$1/bin:$PATH HOME=$scratch/home KERNELSCOPE_CACHE=$1/test-cache
  export DEMO=$1/share/kernelscope/offset-study.kscope.zst EXAMPLES=$1/share/kernelscope/examples
  export CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1
  unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME XDG_DATA_HOME
  mkdir "$HOME"
}

# run_blocks PAGE LANGUAGE [PREPARE]
# Each block starts in an empty folder. The function PREPARE is called there first, with the block's file,
# and may fill the folder, leave it or edit the file.
#
# The only commands left out are ./run and .ci/run, since they are what runs this.
run_blocks() {
  local blocks block status=0
  blocks=$(mktemp -d -p "$scratch")
  awk -v language="$2" -v folder="$blocks" '
    block && /^ *```/ { close(block); block = ""; next }
    block && !/^ *([A-Z_]+=[^ ]* )?(\.\/run|\.ci\/run)( |$)/ { sub("^" indent, ""); print > block }
    $0 ~ "^ *```" language " *$" { block = sprintf("%s/%05d.sh", folder, NR); indent = $0; sub(/`.*/, "", indent) }
  ' "$1"
  for block in "$blocks"/*.sh; do
    [[ -f $block ]] || continue
    mkdir "${block%.sh}"
    # CMake only warns of an option that does not exist.
    if ! (cd "${block%.sh}" && "${3:-true}" "$block" && bash -eux "$block") </dev/null >"$scratch/output" 2>&1 ||
      grep -q 'variables were not used by the project' "$scratch/output"; then
      echo "$1:$((10#$(basename "$block" .sh))): this block failed:"
      tail -n 40 "$scratch/output"
      status=1
    fi
  done
  return $status
}
