"""Holds our own kernels against the device's limits and its vendor's libraries, and events against CUPTI.

It needs a GPU and `kernelscope` on PATH.
"""

import argparse
import sqlite3
import statistics
from contextlib import closing
from pathlib import Path

from harness import Record, axis_options, kernelscope_json, report, timed

# Each traced sample's event time, less the span from its first kernel's begin to its last one's end.
SPAN_GAPS = """
    SELECT sum(duration_ns) FILTER (WHERE activity = 'range')
           - (max(end_ns) FILTER (WHERE activity <> 'range') - min(begin_ns) FILTER (WHERE activity <> 'range'))
    FROM dispatches JOIN measurements ON measurements.id = measurement_id
    WHERE json_extract(axes, '$.Elements') = '268435456' GROUP BY measurement_id
"""


def measure(path: Path, *arguments: str) -> tuple[list[Record], Record]:
    timed("kernelscope", "run", *arguments, "-q", "-o", path)
    info = kernelscope_json("info", path)
    return [row for row in info["measurements"] if row["verified"]], info["devices"][0]


def report_share(what: str, value: float, limit: float, target: float) -> None:
    report(
        f"{what} reaches {target:.0%}",
        f"{value:.4g} / {limit:.4g} = {value / limit:.1%}",
        value >= target * limit,
    )


def check_copy(work: Path) -> None:
    path = work / "copy.kscope"
    rows, device = measure(
        path, "copy", "exclusive_scan_sum", "select_if", *axis_options(T=["I32"], Elements=[2**28])
    )
    print(device["name"])
    slowest = min(row["bytes_per_s"] for row in rows if row["benchmark"] == "copy")
    report_share("copy of 1 GiB, of the runtime's copy in B/s,", slowest, device["copy_bytes_per_s"], 0.99)
    with closing(sqlite3.connect(path)) as database:
        gaps = [gap / 1000 for (gap,) in database.execute(SPAN_GAPS)]
    figure = (
        f"{min(gaps):.2f} to {max(gaps):.2f} µs, median {statistics.median(gaps):.2f}, in {len(gaps)} samples"
    )
    report("event time is within 5 µs of the kernels' span", figure, max(map(abs, gaps)) <= 5)


def check_her(work: Path) -> None:
    rows, device = measure(work / "her.kscope", "her")
    times = {
        (row["axes"]["Impl"], row["axes"]["T"], row["axes"]["uplo"], row["axes"]["N"]): row["time_s"]
        for row in rows
    }
    ratios = [times[("vendor", *key[1:])] / time for key, time in times.items() if key[0] == "own"]
    figure = f"{min(ratios):.3f} to {max(ratios):.3f} times its speed in {len(ratios)} verified pairs"
    report("her is at least as fast as the vendor's", figure, min(ratios) >= 1)
    large = [
        row["bytes_per_s"] for row in rows if row["axes"]["Impl"] == "own" and int(row["axes"]["N"]) >= 8192
    ]
    # hipblas-bench counts the triangle once, though it is read and written. The copy rate counts both
    # directions, so by the first count no kernel could pass half of it.
    print(
        f"her at N ≥ 8192, as hipblas-bench counts bytes: {min(large) / device['copy_bytes_per_s']:.1%} of the copy rate"
    )
    report_share(
        "her at N ≥ 8192, in bytes read and written per second,",
        2 * min(large),
        device["copy_bytes_per_s"],
        0.85,
    )


def check_mixed_intensity(work: Path) -> None:
    rows, device = measure(work / "mixed.kscope", "mixed_intensity")
    by_ops = {row["axes"]["Ops"]: row for row in rows if row["axes"]["T"] == "F32"}
    report_share(
        "mixed_intensity at 0, of the copy rate in B/s,",
        by_ops["0"]["bytes_per_s"],
        device["copy_bytes_per_s"],
        0.9,
    )
    report_share(
        "mixed_intensity at 512, of FP32 peak,", by_ops["512"]["flops_per_s"], device["peak_flops_per_s"], 0.9
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the results")
    work = parser.parse_args().work
    work.mkdir(exist_ok=True)
    for check in check_copy, check_her, check_mixed_intensity:
        check(work)


if __name__ == "__main__":
    main()
