"""Compares 72 PyTorch and Triton calls with themselves, by KernelScope and by triton.testing.do_bench.

It needs a GPU, PyTorch, Triton, and `kernelscope` and `nvcc` on PATH.
"""

import argparse
import itertools
import re
import time
from functools import partial
from pathlib import Path

import torch_calls
import triton.testing
from harness import kernelscope_json, report, report_a_against_a, timed


def do_bench_twice() -> tuple[float, int]:
    """Gives the seconds taken once all is compiled, and how many pairs differ by more than our margin."""
    cases = list(itertools.product(torch_calls.OPERATIONS, torch_calls.SIZES, torch_calls.TYPES))
    for case in cases:
        torch_calls.call(*torch_calls.setup(*case))
    start, differing = time.perf_counter(), 0
    for case in cases:
        sides = [partial(torch_calls.call, *torch_calls.setup(*case)) for _ in range(2)]
        ref_ms, cmp_ms = (triton.testing.do_bench(side, return_mode="median") for side in sides)
        differing += abs(cmp_ms - ref_ms) > max(0.01 * ref_ms, 0.0005)
    return time.perf_counter() - start, differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for results")
    results = parser.parse_args().work / "torch.kscope"
    peer_s, differing = do_bench_twice()
    wall_s = timed("kernelscope", "run", torch_calls.__file__, "--aa", "-q", "-o", results)
    report_a_against_a(results)

    # Neither time has starting Python, or compiling the kernels.
    facts = kernelscope_json("info", results)["provenance"]
    spent = next(fact["value"] for fact in facts if fact["name"] == "Time taken")
    own_s = sum(map(float, re.findall(r"([\d.]+) s (?:measuring|tracing)", spent)))
    print(f"do_bench: {differing} pairs differ by more than the margin. Ours: {wall_s:.1f} s in all; {spent}")
    report("a third of do_bench's time", f"{own_s:.1f} s against {peer_s:.1f} s", own_s <= peer_s / 3)


if __name__ == "__main__":
    main()
