"""Holds measured DRAM traffic against known bytes and against Nsight Compute, and times the sampling.

    python3 tests/bench/gpu/measured_bandwidth.py FOLDER [SECONDS]

It needs a GPU whose counters are allowed, PyTorch, and `kernelscope` and `ncu` on PATH.
"""

import csv
import importlib
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from harness import Record, kernelscope_json, report, timed

COUNTED_STEPS = 3
TURN_S = 1.0


def training_step() -> Callable[[], None]:
    """A step of a transformer that keeps the GPU busy."""
    torch = importlib.import_module("torch")
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(
        1024, 16, 4096, batch_first=True, device="cuda", dtype=torch.bfloat16
    )
    optimizer = torch.optim.AdamW(layer.parameters())
    batch = torch.randn(64, 1024, 1024, device="cuda", dtype=torch.bfloat16)

    def step() -> None:
        optimizer.zero_grad()
        layer(batch).square().mean().backward()
        optimizer.step()
        torch.cuda.synchronize()

    return step


def train(seconds: float) -> None:
    """Takes a few steps, and then prints each second's median step."""
    step = training_step()
    for _ in range(COUNTED_STEPS):
        step()
    for _ in range(round(seconds / TURN_S)):
        times: list[float] = []
        while sum(times) < TURN_S:
            start = time.perf_counter()
            step()
            times.append(time.perf_counter() - start)
        print(statistics.median(times), flush=True)


def against_known_bytes(folder: Path) -> None:
    for workload, axes in (
        ("copy", ["-a", "T=I32", "-a", "Elements=2^27,2^28,2^30"]),
        ("exclusive_scan_sum", ["-a", "T=I32,I64", "-a", "OffsetT=U32", "-a", "Elements=2^28"]),
    ):
        results = folder / f"{workload}.kscope"
        timed("kernelscope", "run", workload, *axes, "-q", "-o", results)
        for kernel in kernelscope_json("kernels", results)["kernels"]:
            if kernel["min_ns"] < 200_000:
                continue
            ratio = (kernel["dram_bytes_per_s"] or 0) / kernel["bytes_per_s"]
            report(
                f"{kernel['short_name']} within 2% of its known bytes", f"{ratio:.4f}", abs(ratio - 1) <= 0.02
            )


def through_a_sweep(folder: Path) -> None:
    """Its rows differ in length, so CUPTI's counter image both grows and shrinks."""
    results = folder / "sweep.kscope"
    timed(
        "kernelscope",
        "run",
        "select_if",
        "-a",
        "T=I8,I32,I64",
        "-a",
        "Elements=2^27,2^28",
        "-q",
        "-o",
        results,
    )
    kernels = [one for one in kernelscope_json("kernels", results)["kernels"] if one["min_ns"] > 100_000]
    sampled = sum(kernel["dram_bytes"] is not None for kernel in kernels)
    facts = kernelscope_json("info", results)["provenance"]
    failures = [fact["value"] for fact in facts if fact["name"].startswith("DRAM sampling")]
    report(
        "every long kernel of a sweep is sampled",
        f"{sampled} of {len(kernels)} {failures}",
        sampled == len(kernels),
    )


def bare_name(name: str) -> str:
    """The two tools spell casts and anonymous namespaces differently."""
    return re.sub(r"\W|anonymous namespace|unnamed|void", "", name)


def against_nsight_compute(folder: Path) -> None:
    """Nsight Compute runs the same steps, and leaves the caches and the clocks as they are."""
    program = [sys.executable, __file__, "--train", "0"]
    timed("kernelscope", "record", "-o", folder / "step.kscope", "--", *program)
    options = "--cache-control none --clock-control none --csv --print-units base --print-kernel-base mangled"
    metrics = ["--metrics", "dram__bytes_read.sum,dram__bytes_write.sum"]
    timed("ncu", *options.split(), *metrics, "--log-file", folder / "ncu.csv", *program)
    lines = [line for line in (folder / "ncu.csv").read_text().splitlines() if line.startswith('"')]
    by_symbol: dict[str, float] = defaultdict(float)
    for row in csv.DictReader(lines):
        by_symbol[row["Kernel Name"]] += float(row["Metric Value"].replace(",", ""))
    names = subprocess.check_output(["c++filt", *by_symbol], text=True).splitlines()
    theirs = dict(zip(map(bare_name, names), by_symbol.values(), strict=True))
    kernels: list[Record] = kernelscope_json("kernels", folder / "step.kscope")["kernels"]
    for kernel in kernels[:5]:
        ratio = (kernel["dram_bytes"] or 0) / theirs.get(bare_name(kernel["name"]), float("nan"))
        report(
            f"{kernel['short_name'][:60]} within 5% of Nsight Compute", f"{ratio:.4f}", abs(ratio - 1) <= 0.05
        )


def resident_megabytes(recording: int) -> int:
    """Of the recording and its runner."""
    command = ["ps", "-o", "rss,comm", "--pid", str(recording), "--ppid", str(recording)]
    lines = subprocess.check_output(command, text=True).splitlines()
    return sum(int(line.split()[0]) for line in lines if "kernelscope" in line) // 1024


def time_sampling(folder: Path, seconds: float) -> None:
    steps_s = {}
    memory = []
    for counters, length in (("off", seconds / 4), ("auto", seconds)):
        command = [
            "kernelscope",
            "record",
            "--counters",
            counters,
            "-o",
            str(folder / f"long-{counters}.kscope"),
        ]
        command += ["--", sys.executable, __file__, "--train", str(length)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as recording:
            turns = [(float(line), resident_megabytes(recording.pid)) for line in recording.stdout or []]
        steps_s[counters] = statistics.median(step_s for step_s, _ in turns)
        memory = [megabytes for _, megabytes in turns]
    ratio = steps_s["auto"] / steps_s["off"]
    report(
        "sampling costs at most 3%", f"{ratio:.4f} of a step of {steps_s['off'] * 1e3:.2f} ms", ratio <= 1.03
    )
    half = len(memory) // 2
    early, late = max(memory[:half]), max(memory[half:])
    report(
        "bounded memory",
        f"{early} MB at most in the first half, and {late} in the second",
        late <= 1.1 * early,
    )


if __name__ == "__main__":
    if sys.argv[1] == "--train":
        train(float(sys.argv[2]))
    else:
        against_known_bytes(Path(sys.argv[1]))
        through_a_sweep(Path(sys.argv[1]))
        against_nsight_compute(Path(sys.argv[1]))
        time_sampling(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 60)
