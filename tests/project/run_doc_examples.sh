#!/usr/bin/env bash
# run_doc_examples.sh PAGE BUILD_FOLDER
# Runs each `sh` block of a page. A block that needs more than an empty folder, such as the reader's own
# files, a GPU or a cluster, is marked `console`, and tests/ci/manual.sh runs it.
set -euo pipefail
# shellcheck source=tests/project/doc_blocks.sh
source "$(dirname "$0")/doc_blocks.sh"
use_build "$2"
run_blocks "$1" sh
