"""Compiles each source file of the product alone, since a unity build hides a missing #include.

It reads compile_commands.json from stdin, and makes no code. The heaviest library headers are precompiled,
which takes most of the time out, so one of those may be missing unnoticed.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEAVY_HEADERS = """
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <stop_token>
#include <unordered_map>
#include <fmt/format.h>
#ifdef QT_WIDGETS_LIB
#include <QWidget>
#endif
"""


def main() -> None:
    sources: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for entry in json.load(sys.stdin):
        if not Path(entry["file"]).is_relative_to(Path.cwd() / "build"):
            words = shlex.split(entry["command"])
            sources[("clang++", *words[1 : words.index("-o")], "-O0")].append(entry["file"])
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        header = Path(folder) / "heavy.h"
        header.write_text(HEAVY_HEADERS)
        statuses: list[int] = []
        for compiler, files in sources.items():
            precompiled = f"{header}.pch"
            subprocess.check_call(
                [*compiler, "-fpch-instantiate-templates", "-xc++-header", header, "-o", precompiled]
            )
            commands = [[*compiler, "-include-pch", precompiled, "-fsyntax-only", file] for file in files]
            statuses += pool.map(subprocess.call, commands)
    if any(statuses) or not statuses:
        sys.exit("Not every source file compiles alone")
    print(f"All {len(statuses)} source files compile alone")


if __name__ == "__main__":
    main()
