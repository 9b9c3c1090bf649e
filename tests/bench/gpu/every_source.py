"""Runs each nvbench source for one value of each axis, and says why any has no time.

It needs a GPU, and `kernelscope` and `nvcc` on PATH. The sources share the GPU, so their times mean nothing.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from harness import kernelscope_json


def run_captured(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["kernelscope", *arguments], check=False, capture_output=True, text=True)


def one_value_each(listing: str) -> list[str]:
    """The -a options that give every benchmark of a source a configuration, and few more than that."""
    chosen: dict[str, set[str]] = {}
    for workload in json.loads(listing)["workloads"]:
        for name, values in workload["axes"].items():
            taken = chosen.setdefault(name, set())
            if taken.isdisjoint(values):
                taken.add("I32" if "I32" in values else values[0])
    # -a would split a value at its comma.
    plain = {name: values for name, values in chosen.items() if "," not in "".join(values)}
    return [word for name, values in plain.items() for word in ("-a", f"{name}={','.join(sorted(values))}")]


def try_source(source: Path, architecture: str | None) -> tuple[str, str]:
    """Gives the outcome and its reason."""
    listing = run_captured("list", source, "--json")
    if listing.returncode != 0:
        return "not listed", listing.stderr
    narrowing = one_value_each(listing.stdout)
    if architecture:
        built = run_captured("compile", source, *narrowing, "--arch", architecture)
        return ("compiled", "") if built.returncode == 0 else ("not compiled", built.stderr)
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "out.kscope"
        run = run_captured(
            "run", source, *narrowing, "-q", "--max-time", "0.01", "--counters", "off", "-o", output
        )
        if run.returncode != 0:
            return "failed", run.stderr
        rows = kernelscope_json("info", output)["measurements"]
    notes = "; ".join(sorted({row["note"] for row in rows if row["note"]}))
    untimed = {row["benchmark"] for row in rows} - {row["benchmark"] for row in rows if row["time_s"]}
    return "skipped" if untimed else "measured", notes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--compile-for", metavar="ARCH", help="only fill the cache, and leave the GPU alone")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    outcomes: Counter[str] = Counter()
    with ThreadPoolExecutor(given.jobs) as pool:
        jobs = {pool.submit(try_source, source, given.compile_for): source for source in given.sources}
        for job in as_completed(jobs):
            outcome, reason = job.result()
            outcomes[outcome] += 1
            print(f"{outcome}: {jobs[job]}: {' '.join(reason.split())[:600]}", flush=True)
    print(dict(outcomes))


if __name__ == "__main__":
    main()
