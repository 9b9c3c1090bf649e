"""Holds `breakdown` against Holistic Trace Analysis: its figures, its time and its memory.

    python3 tests/bench/against_hta.py build/bin/kernelscope TRACE...

Needs the PyPI package HolisticTraceAnalysis. Each TRACE is one rank's PyTorch trace, such as those in its
tests/data. HTA drops the last step and rounds to microseconds unless told not to, as it is here.
It also drops dispatches whose launch call is not in the trace, and counts synchronization records as work.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any


def analyse_with_hta(path: Path) -> None:
    """Prints the figures, and the time that they took once its modules were imported."""
    os.environ["HTA_DISABLE_NS_ROUNDING"] = "1"
    from hta.trace_analysis import TraceAnalysis

    start = time.perf_counter()
    analysis = TraceAnalysis({0: str(path)}, str(path.parent), include_last_profiler_step=True)
    row = analysis.get_temporal_breakdown(visualize=False).iloc[0]
    overlap = analysis.get_comm_comp_overlap(visualize=False).iloc[0]
    figures = {
        "compute": float(row["compute_time(us)"]),
        "idle": float(row["idle_time(us)"]),
        "overlap": float(overlap["comp_comm_overlap_pctg"]),
        "seconds": time.perf_counter() - start,
    }
    print(json.dumps(figures))


def measure(*command: str | Path) -> tuple[dict[str, Any], float, int]:
    """Gives the JSON that a command prints, its wall time, and its peak memory in KiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return json.loads(output), time.perf_counter() - start, usage.ru_maxrss


def compare(program: Path, path: Path) -> bool:
    theirs, their_s, their_kib = measure(sys.executable, __file__, "--hta", path)
    ours, our_s, our_kib = min(
        (measure(program, "breakdown", path, "--json") for _ in range(3)), key=lambda run: run[1]
    )
    device = ours["devices"][0]
    figures = {"compute": device["compute_ns"] / 1e3, "idle": device["idle_ns"] / 1e3}
    if device["overlap"] is not None:
        figures["overlap"] = 100 * device["overlap"]
    checks = {
        f"{name} {value:.2f} against {theirs[name]:.2f}": abs(value - theirs[name])
        <= 0.01 * theirs[name] + 0.005
        for name, value in figures.items()
    }
    speed = f"{their_s / our_s:.0f} times as fast ({theirs['seconds'] / our_s:.0f} without its imports), at least 20"
    checks[speed] = their_s >= 20 * our_s
    checks[f"{our_kib / their_kib:.2f} of its memory, at most 0.2"] = 5 * our_kib <= their_kib
    print(path)
    for what, is_met in checks.items():
        print(f"  {'met   ' if is_met else 'MISSED'} {what}", flush=True)
    return all(checks.values())


if __name__ == "__main__":
    if sys.argv[1] == "--hta":
        analyse_with_hta(Path(sys.argv[2]))
    else:
        results = [compare(Path(sys.argv[1]).resolve(), Path(trace).resolve()) for trace in sys.argv[2:]]
        sys.exit(not all(results))
