#!/usr/bin/env bash
# Compiles each source file of the product alone, since a unity build hides a missing #include. It makes no code.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
cmake -S . -B build/without-unity --log-level=WARNING -DCMAKE_UNITY_BUILD=OFF -DKS_WARNINGS_AS_ERRORS=ON >/dev/null
python3 -c '
import json, sys
for entry in json.load(sys.stdin):
    if not entry["file"].startswith(sys.argv[1]):
        print(entry["command"], "-O0 -fsyntax-only", end="\0")
' "$PWD/build/" <build/without-unity/compile_commands.json | xargs -0 -n1 -P"$(nproc)" sh -c
echo "Every source file compiles alone"
