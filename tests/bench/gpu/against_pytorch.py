"""Traces one PyTorch training loop with `kernelscope record` and with PyTorch's own profiler.

It needs a GPU, PyTorch, and `kernelscope` on PATH.
"""

import argparse
import contextlib
import importlib
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import kernelscope_json, report

STEPS_PER_TURN = 20
TURNS = 10


def train(trace: Path | None) -> None:
    """Takes a turn for each line of stdin, and answers with its median step time in seconds.

    The model is a small transformer, whose short kernels make the cost of tracing show.
    """
    torch = importlib.import_module("torch")
    activities = [torch.profiler.ProfilerActivity.CUDA]
    with torch.profiler.profile(activities=activities) if trace else contextlib.nullcontext() as profiler:
        torch.manual_seed(0)
        layer = torch.nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True)
        model = torch.nn.TransformerEncoder(layer, 2).cuda()
        optimizer = torch.optim.AdamW(model.parameters())
        batch = torch.randn(16, 128, 256, device="cuda")
        for _ in sys.stdin:
            times = []
            for _ in range(STEPS_PER_TURN):
                start = time.perf_counter()
                optimizer.zero_grad()
                model(batch).square().mean().backward()
                optimizer.step()
                torch.cuda.synchronize()
                times.append(time.perf_counter() - start)
            print(statistics.median(times), flush=True)
    if trace and profiler:
        profiler.export_chrome_trace(str(trace))


def take_turn(process: subprocess.Popen[bytes]) -> float:
    assert process.stdin and process.stdout
    process.stdin.write(b"go\n")
    return float(process.stdout.readline())


def compare(work: Path, repeats: int) -> None:
    """The processes take turns in random order, since a shared host's speed drifts by more than tracing costs."""
    program = [sys.executable, __file__, "--train"]
    commands = [
        (name, command)
        for i in range(repeats)
        for name, command in (
            ("untraced", program),
            ("record", ["kernelscope", "record", "-o", str(work / f"ours{i}.kscope"), "--", *program]),
            ("PyTorch's profiler", [*program, "--trace", str(work / f"theirs{i}.json")]),
        )
    ]
    steps: dict[str, list[float]] = {name: [] for name, _ in commands}
    with contextlib.ExitStack() as stack:
        processes = [
            (
                name,
                stack.enter_context(
                    subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
                ),
            )
            for name, command in commands
        ]
        for _, process in processes:
            take_turn(process)
        for _ in range(TURNS):
            for name, process in random.sample(processes, len(processes)):
                steps[name].append(take_turn(process))
    for name, values in steps.items():
        print(
            f"{name}: quartiles of {[round(value * 1e3, 3) for value in statistics.quantiles(values)]} ms a step"
        )
    plain, recorded, profiled = (statistics.median(values) for values in steps.values())
    report(
        "no slower than the profiler",
        f"{recorded / plain:.3f} against {profiled / plain:.3f} of untraced",
        recorded <= profiled,
    )

    events = json.loads((work / "theirs0.json").read_text())["traceEvents"]
    expected = Counter(event["name"] for event in events if event.get("cat") == "kernel")
    found = Counter(
        {row["name"]: row["count"] for row in kernelscope_json("kernels", work / "ours0.kscope")["kernels"]}
    )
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
