"""Times loading synthetic traces beside pandas, DuckDB and Python's json, and checks the targets.

    python3 tests/bench/trace_load.py build/bin/trace_load_bench [csv] [chrome] [huge] [info]

Needs pandas and duckdb, and 5.5 GB of temporary disk space. Files are read from the page cache, each
time is the best of its repeats, and every reader's count and total time must match the writer's.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas

Totals = tuple[int, int]
"""The number of kernels, and the sum of their durations in nanoseconds."""

Peer = Callable[[Path], tuple[float, Totals]]


@dataclass
class Load:
    seconds: float
    totals: Totals
    peak_bytes: int


def read_with_pandas(path: Path) -> tuple[float, Totals]:
    start = time.perf_counter()
    rows = pandas.read_csv(path)
    seconds = time.perf_counter() - start
    return seconds, (len(rows), int((rows["EndNs"] - rows["BeginNs"]).sum()))


def read_with_duckdb(path: Path) -> tuple[float, Totals]:
    with duckdb.connect(config={"threads": len(os.sched_getaffinity(0))}) as database:
        database.execute("SET enable_progress_bar = false")
        start = time.perf_counter()
        database.execute("CREATE TABLE trace AS FROM read_csv(?)", [str(path)])
        seconds = time.perf_counter() - start
        count, total = database.execute("SELECT count(*), sum(EndNs - BeginNs) FROM trace").fetchall()[0]
    return seconds, (count, total)


def read_with_json(path: Path) -> tuple[float, Totals]:
    start = time.perf_counter()
    with path.open() as file:
        events = json.load(file)["traceEvents"]
    seconds = time.perf_counter() - start
    durations = [round(event["dur"] * 1000) for event in events if event["cat"] == "kernel"]
    return seconds, (len(durations), sum(durations))


class Benchmark:
    def __init__(self, program: Path, folder: Path, repeats: int) -> None:
        self.program = program
        self.path = folder / "synthetic-trace"
        self.repeats = repeats
        self.missed = False

    def run_program(self, *words: object) -> dict[str, float]:
        output = subprocess.run([self.program, *map(str, words)], check=True, stdout=subprocess.PIPE).stdout
        return dict(json.loads(output))

    def write_and_load(self, *recipe: object) -> Load:
        written = self.run_program(*recipe, self.path)
        os.sync()
        runs = [self.run_program("load", self.path) for _ in range(2 * self.repeats + 1)]
        totals = (int(written["count"]), int(written["sum_ns"]))
        if any((run["count"], run["sum_ns"]) != totals for run in runs):
            sys.exit(f"KernelScope read {runs}, and not {totals}")
        load = Load(min(run["seconds"] for run in runs), totals, int(max(run["peak_bytes"] for run in runs)))
        print(f"{recipe}: {self.path.stat().st_size / 1e6:.0f} MB, {totals[0]} kernels, {load.seconds:.3f} s")
        return load

    def report(self, what: str, met: bool) -> None:
        self.missed |= not met
        print(f"  {'met   ' if met else 'MISSED'} {what}", flush=True)

    def check_memory(self, load: Load) -> None:
        limit = 100 * load.totals[0] + 100e6
        self.report(
            f"peak {load.peak_bytes / 1e6:.0f} MB, at most {limit / 1e6:.0f}", load.peak_bytes <= limit
        )

    def check_peer(self, load: Load, name: str, peer: Peer, least_ratio: float) -> None:
        runs = [peer(self.path) for _ in range(self.repeats)]
        if any(totals != load.totals for _, totals in runs):
            sys.exit(f"{name} read {runs}, and not {load.totals}")
        seconds = min(seconds for seconds, _ in runs)
        ratio = seconds / load.seconds
        self.report(
            f"{ratio:.1f} times as fast as {name} ({seconds:.2f} s), at least {least_ratio}",
            ratio >= least_ratio,
        )

    def check_scaling(self, tenth: Load, load: Load) -> None:
        ratio = load.seconds / tenth.seconds
        self.report(f"ten times the input takes {ratio:.1f} times as long, at most 12", ratio <= 12)

    def csv(self) -> None:
        tenth = self.write_and_load("csv", 500_000)
        load = self.write_and_load("csv", 5_000_000)
        self.check_scaling(tenth, load)
        self.check_memory(load)
        self.check_peer(load, "pandas.read_csv", read_with_pandas, 5)
        self.check_peer(load, "DuckDB", read_with_duckdb, 1)

    def info(self) -> None:
        """The whole process, on rows so short that starting it and summing up count."""
        written = self.run_program("short-csv", 1_000_000, self.path)
        command: list[str | Path] = [self.program.with_name("kernelscope"), "info", self.path, "--json"]
        times = []
        for _ in range(2 * self.repeats + 1):
            start = time.perf_counter()
            found = json.loads(subprocess.check_output(command))["dispatches"]
            times.append(time.perf_counter() - start)
        print(f"kernelscope info: {written['count']} kernels with short names, {min(times):.3f} s")
        load = Load(min(times), (found["count"], found["sum_ns"]), 0)
        self.check_peer(load, "pandas.read_csv", read_with_pandas, 5)

    def chrome(self) -> None:
        tenth = self.write_and_load("chrome", 100_000, 4)
        load = self.write_and_load("chrome", 1_000_000, 4)
        self.check_scaling(tenth, load)
        self.check_memory(load)
        self.check_peer(load, "json.load", read_with_json, 5)

    def huge(self) -> None:
        self.check_memory(self.write_and_load("chrome", 16_000_000, 46))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("parts", nargs="*", default=["csv", "chrome", "huge", "info"])
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments.program.resolve(), Path(folder), arguments.repeats)
        for name in arguments.parts:
            getattr(benchmark, name)()
    return int(benchmark.missed)


if __name__ == "__main__":
    sys.exit(main())
