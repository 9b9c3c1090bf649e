"""Edits a CUDA source at random, and holds what KernelScope compiles against what plain nvcc does.

It needs `kernelscope`, `nvcc` and `objcopy` on PATH, and no GPU. The exit status is 1 if any module differs.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

# The device's code, the host's code that launches it, and the data and names that either refers to.
SECTIONS = (".nv_fatbin", ".text", ".rodata", ".data", ".data.rel.ro", ".dynstr", ".rela.dyn", ".rela.plt")

WORKLOAD = """#include <kernelscope/workload.h>
#include "kernel.cuh"
void workload(ks::State& state) {
  const auto x = state.input<int>(4096, KS_LAMBDA(std::int64_t i) { return i; });
  state.launch([=](ks::Stream stream) { launch(x.data(), stream); });
}
"""

HEADER = """{comments}
__host__ __device__ inline int scaled(int x) {{ return x * {shared}; }}
namespace {{
template <int Step> __global__ void kernel(int* x, int argument) {{
  x[threadIdx.x] += scaled(x[0]) + argument + Step + {body} + {position};
}}
}}
inline void launch(int* x, cudaStream_t stream) {{ kernel<{step}><<<1, {threads}, 0, stream>>>(x, scaled({argument})); }}
"""


@dataclass
class Header:
    numbers: dict[str, int] = field(
        default_factory=lambda: dict.fromkeys(("shared", "body", "step", "threads", "argument"), 2)
    )
    comments: int = 0
    position: str = "0"

    def edit(self, kind: str) -> None:
        if kind == "comment":
            self.comments += 1
        elif kind == "position":
            # From here on a comment changes the kernel, until the cycle comes round.
            self.position = {"0": "__builtin_LINE()", "__builtin_LINE()": "__LINE__", "__LINE__": "0"}[
                self.position
            ]
        else:
            self.numbers[kind] += 1

    def text(self) -> str:
        return HEADER.format(
            comments="// A comment.\n" * self.comments, position=self.position, **self.numbers
        )


def section_of(module: Path, name: str) -> bytes:
    with tempfile.NamedTemporaryFile() as section:
        subprocess.run(["objcopy", "-O", "binary", "-j", name, module, section.name], check=True)
        return Path(section.name).read_bytes()


def is_workload(module: Path) -> bool:
    device_code = section_of(module, SECTIONS[0])
    return b"kernel" in device_code and b"kernelscope_gate" not in device_code


def cache_entries(modules: Path) -> set[tuple[Path, int]]:
    """An entry is touched whether its module is compiled or found."""
    return {(entry, entry.stat().st_mtime_ns) for entry in modules.glob("*.entry")}


def compile_module(work: Path, is_plain: bool) -> tuple[float, list[bytes]]:
    """Both ways share one cache folder, since nvcc names internal symbols after the source's path."""
    environment = os.environ | {
        "KERNELSCOPE_CACHE": str(work / "cache"),
        "KERNELSCOPE_PLAIN_NVCC": "1" if is_plain else "",
    }
    command = ["kernelscope", "compile", str(work / "edited.cu"), "--arch", "sm_90"]
    modules = work / "cache/modules"
    before = cache_entries(modules)
    start = time.perf_counter()
    subprocess.run(command, check=True, env=environment, stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    used = {modules / entry.read_text() for entry, _ in cache_entries(modules) - before}
    workloads = [module for module in used if module.suffix == ".so" and is_workload(module)]
    if len(workloads) != 1:
        sys.exit(f"the compile used {len(workloads)} workload modules, and not one: {used}")
    return seconds, [section_of(workloads[0], name) for name in SECTIONS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="the edits to make; by default 50 at random")
    kinds = parser.parse_args().kinds or random.Random(1).choices(
        [
            "comment",
            "comment",
            "comment",
            "body",
            "body",
            "shared",
            "step",
            "threads",
            "argument",
            "position",
        ],
        k=50,
    )
    header = Header()
    shares = defaultdict(list)
    differing = 0
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "edited.cu").write_text(WORKLOAD)
        (work / "kernel.cuh").write_text(header.text())
        compile_module(work, is_plain=False)
        if not any(work.glob("cache/modules/*.s")):
            sys.exit("no host assembly was kept, so nvcc ran plainly and there is nothing to compare")
        for number, kind in enumerate(kinds):
            header.edit(kind)
            (work / "kernel.cuh").write_text(header.text())
            ours_s, ours = compile_module(work, is_plain=False)
            plain_s, plain = compile_module(work, is_plain=True)
            shares[kind].append(ours_s / plain_s)
            for name, mine, theirs in zip(SECTIONS, ours, plain, strict=True):
                if mine != theirs:
                    print(f"edit {number} ({kind}): {name} differs from plain nvcc's")
            differing += ours != plain
    for kind, own in shares.items():
        print(f"{kind}: {len(own)} edits, {statistics.median(own):.0%} of the plain compile's time")
    print(f"{len(kinds) - differing} of {len(kinds)} modules equal plain nvcc's")
    sys.exit(differing > 0)


if __name__ == "__main__":
    main()
