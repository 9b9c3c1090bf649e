"""Traces one PyTorch training loop with `kernelscope record` and with PyTorch's own profiler.

It needs a GPU, PyTorch, and `kernelscope` on PATH.
"""

import argparse
import contextlib
import importlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import kernelscope_json, report

STEPS = 200


def train(trace: Path | None) -> None:
    """A small transformer, whose short kernels make the cost of tracing show. Prints seconds per step."""
    torch = importlib.import_module("torch")
    activities = [torch.profiler.ProfilerActivity.CUDA]
    with torch.profiler.profile(activities=activities) if trace else contextlib.nullcontext() as profiler:
        torch.manual_seed(0)
        layer = torch.nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True)
        model = torch.nn.TransformerEncoder(layer, 2).cuda()
        optimizer = torch.optim.AdamW(model.parameters())
        batch = torch.randn(16, 128, 256, device="cuda")
        times = []
        for _ in range(STEPS):
            start = time.perf_counter()
            optimizer.zero_grad()
            model(batch).square().mean().backward()
            optimizer.step()
            torch.cuda.synchronize()
            times.append(time.perf_counter() - start)
    if trace and profiler:
        profiler.export_chrome_trace(str(trace))
    print(statistics.median(times))


def compare(work: Path, repeats: int) -> None:
    program = [sys.executable, __file__, "--train"]
    commands = {
        "untraced": program,
        "record": ["kernelscope", "record", "-o", str(work / "ours.kscope"), "--", *program],
        "PyTorch's profiler": [*program, "--trace", str(work / "theirs.json")],
    }
    steps: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(repeats):
        for name, command in commands.items():
            start = time.perf_counter()
            steps[name].append(float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))
            print(f"{name}: {steps[name][-1] * 1e3:.3f} ms a step, {time.perf_counter() - start:.1f} s in all", flush=True)
    plain, recorded, profiled = (statistics.median(values) for values in steps.values())
    report("no slower than the profiler", f"{recorded / plain:.3f} against {profiled / plain:.3f} of untraced", recorded <= profiled)

    events = json.loads((work / "theirs.json").read_text())["traceEvents"]
    expected = Counter(event["name"] for event in events if event.get("cat") == "kernel")
    found = Counter({row["name"]: row["count"] for row in kernelscope_json("kernels", work / "ours.kscope")["kernels"]})
    figure = f"{found.total()} of {len(found)} kernels against {expected.total()} of {len(expected)}"
    report("the same kernels, by name and count", figure, found == expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="keep both traces in this folder")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--train", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--trace", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.train:
        train(arguments.trace)
        return
    with tempfile.TemporaryDirectory() as folder:
        compare(arguments.work or Path(folder), arguments.repeats)


if __name__ == "__main__":
    main()
