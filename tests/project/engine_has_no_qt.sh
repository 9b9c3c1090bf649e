#!/usr/bin/env bash
# engine_has_no_qt.sh SOURCE_FOLDER ENGINE_LIBRARY...
# Arrows point one way: app -> widgets -> engine.
set -euo pipefail
cd "$1"
shift

include='^\s*#\s*include\s*[<"]'
if grep -rnE "$include(Q[A-Za-z]|q[a-z]+\.h|widgets/|app/)" engine || grep -rnE "${include}app/" widgets; then
  echo "These includes point the wrong way." >&2
  exit 1
fi

symbols=$(nm --demangle --undefined-only --print-file-name "$@")
if grep -E '\b(Q[A-Z][a-z][A-Za-z]*|Qt[A-Za-z]*)::|\bqt_' <<<"$symbols"; then
  echo "The engine needs these symbols of Qt." >&2
  exit 1
fi
