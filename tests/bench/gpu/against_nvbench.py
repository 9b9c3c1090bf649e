"""Times the same CUB scans with KernelScope and with nvbench: speed, agreement, false alarms and power.

It needs a GPU, `kernelscope` and `nvcc` on PATH, and a ready nvbench: its static library, the include
folders of its source and its build, and its Python scripts' packages.
"""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Record, axis_options, kernelscope_json, report, timed

HERE = Path(__file__).resolve().parent
WORKLOAD = HERE / "scan.cu"
TYPES = ["I8", "I16", "I32", "I64", "F32", "F64"]
SPEED_AXES = axis_options(T=TYPES[:5], Elements=[2**power for power in range(16, 29)])
SIZES = [round(2 ** (16 + 12 * step / 49)) for step in range(50)]
VERDICT_AXES = axis_options(T=TYPES, Elements=SIZES)
# No smaller scan comes near 50 µs.
LONG_AXES = axis_options(T=TYPES, Elements=[size for size in SIZES if size > 2**22])
ADDED_COST = "-DEXTRA_PERCENT=2"
ENTROPY = ["--stopping-criterion", "entropy"]

Key = tuple[str, str]


def compile_all(work: Path, nvbench_flags: list[str], architecture: str) -> dict[str, float]:
    def peer(name: str, *flags: str) -> float:
        headers = HERE.parents[2] / "engine/workloads/include"
        options = [
            "-std=c++17",
            "-O3",
            "--extended-lambda",
            "--expt-relaxed-constexpr",
            f"-arch={architecture}",
        ]
        source = HERE / "nvbench_peer.cu"
        return timed("nvcc", *options, *flags, f"-I{headers}", source, "-o", work / name, *nvbench_flags)

    ours = ["kernelscope", "compile", str(WORKLOAD), "--arch", architecture]
    with ThreadPoolExecutor() as pool:
        jobs = {
            "nvbench compile": pool.submit(peer, "peer"),
            "nvbench compile, added cost": pool.submit(peer, "peer-added", ADDED_COST),
            "our compile": pool.submit(timed, *ours),
            "our compile, added cost": pool.submit(timed, *ours, "--cmp", f"flags:{ADDED_COST}"),
        }
    return {name: job.result() for name, job in jobs.items()}


def ours(work: Path, name: str, *options: str) -> float:
    return timed(
        "kernelscope", "run", WORKLOAD, "--backend", "cuda", "-q", *options, "-o", work / f"{name}.kscope"
    )


def theirs(work: Path, name: str, *options: str, program: str = "peer") -> float:
    return timed(work / program, "--device", "0", "--jsonbin", work / f"{name}.json", *options)


def measure_speed(work: Path) -> dict[str, float]:
    return {
        "nvbench entropy": theirs(work, "entropy", *SPEED_AXES, *ENTROPY),
        "ours": ours(work, "sweep", *SPEED_AXES),
        "nvbench defaults": theirs(work, "defaults", *SPEED_AXES),
    }


def measure_verdicts(work: Path) -> dict[str, float]:
    return {
        "our A/A": ours(work, "same", *VERDICT_AXES, "--aa"),
        "our added cost": ours(work, "added", *LONG_AXES, "--cmp", f"flags:{ADDED_COST}"),
        "nvbench A/A, first": theirs(work, "first", *VERDICT_AXES, *ENTROPY),
        "nvbench A/A, second": theirs(work, "second", *VERDICT_AXES, *ENTROPY),
        "nvbench added cost": theirs(work, "added", *LONG_AXES, *ENTROPY, program="peer-added"),
    }


def key_of(row: Record) -> Key:
    return row["axes"]["T"], row["axes"]["Elements"]


def nvbench_medians(path: Path) -> dict[Key, float]:
    medians = {}
    for state in json.loads(path.read_text())["benchmarks"][0]["states"]:
        axes = {axis["name"]: axis["value"] for axis in state["axis_values"]}
        summary = next(entry for entry in state["summaries"] if entry["tag"] == "nv/cold/time/gpu/median")
        medians[axes["T"], axes["Elements"]] = float(summary["data"][0]["value"])
    return medians


def report_agreement(what: str, times: dict[Key, float], reference: dict[Key, float]) -> None:
    misses = {
        key: f"{times[key] * 1e6:.1f} against {expected * 1e6:.1f} µs"
        for key, expected in reference.items()
        if abs(times[key] - expected) > (1e-6 if expected < 100e-6 else 0.01 * expected)
    }
    report(what, f"{len(reference) - len(misses)} of {len(reference)} within 1% or 1 µs {misses}", not misses)


def judge_speed(work: Path, seconds: dict[str, float]) -> None:
    info = kernelscope_json("info", work / "sweep.kscope")
    spent = next(fact["value"] for fact in info["provenance"] if fact["name"] == "Time taken")
    check_s = float(re.findall(r"([\d.]+) s checking", spent)[0])
    own_s = seconds["ours"] - check_s
    print(f"{len(info['measurements'])} configurations on {info['measurements'][0]['device']}: {spent}")
    for name, target in ("nvbench defaults", 50), ("nvbench entropy", 5):
        ratio = seconds[name] / own_s
        report(
            f"{target} times as fast as {name}",
            f"{seconds[name]:.1f} s / {own_s:.2f} s = {ratio:.1f}",
            ratio >= target,
        )
    reference = nvbench_medians(work / "defaults.json")
    report_agreement("our medians", {key_of(row): row["time_s"] for row in info["measurements"]}, reference)
    report_agreement(
        "for scale, nvbench's entropy medians", nvbench_medians(work / "entropy.json"), reference
    )


def nvbench_statuses(script: Path, ref: Path, cmp: Path) -> dict[Key, str]:
    command = [sys.executable, str(script), "--no-color", str(ref), str(cmp)]
    table = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True).stdout
    rows = re.findall(
        r"^\|\s*([IF]\d+)\s*\|\s*(\S+)\s*\|.*?\b(SAME|FAST|SLOW|AMBG|PASS|FAIL)\b", table, re.MULTILINE
    )
    return {
        (name, str(2 ** int(size[2:]) if size.startswith("2^") else size)): status
        for name, size, status in rows
    }


def narrowed_like(whole: Path, part: Path) -> Path:
    """A copy of `whole` with only the states of `part`: the robust script wants both to have equal axes."""
    results = json.loads(whole.read_text())
    benchmark, model = results["benchmarks"][0], json.loads(part.read_text())["benchmarks"][0]
    names = {state["name"] for state in model["states"]}
    benchmark.update(
        axes=model["axes"], states=[state for state in benchmark["states"] if state["name"] in names]
    )
    copy = whole.with_suffix(".narrowed.json")
    copy.write_text(json.dumps(results))
    return copy


def judge_verdicts(work: Path, scripts: Path) -> None:
    same = Counter(row["verdict"] for row in kernelscope_json("compare", work / "same.kscope")["rows"])
    is_met = same["faster"] + same["slower"] <= 1 and same["unsure"] <= 0.05 * same.total()
    report("A/A: at most 1 false alarm and 5% unsure", str(dict(same)), is_met)

    rows = [
        row for row in kernelscope_json("compare", work / "added.kscope")["rows"] if row["ref_s"] >= 50e-6
    ]
    found = Counter(row["verdict"] for row in rows)
    cost = statistics.median(row["change"] for row in rows)
    report(
        f"an added cost (median {cost:.2%}) called slower on 95%",
        str(dict(found)),
        found["slower"] >= 0.95 * len(rows),
    )

    for name in "nvbench_compare.py", "nvbench_compare_robust.py":
        unchanged = nvbench_statuses(scripts / name, work / "first.json", work / "second.json")
        added = nvbench_statuses(
            scripts / name, narrowed_like(work / "first.json", work / "added.json"), work / "added.json"
        )
        print(f"{name}: A/A {dict(Counter(unchanged.values()))}", end="; ")
        print(f"added cost {dict(Counter(added.get(key_of(row)) for row in rows))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for programs and results")
    parser.add_argument(
        "--nvbench-flags", default="", help="for nvcc: '-ISOURCE -IBUILD BUILD/lib/libnvbench.a -lfmt'"
    )
    parser.add_argument(
        "--nvbench-scripts", type=Path, required=True, help="the folder of nvbench_compare.py"
    )
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument(
        "--steps", default="compile,speed,verdicts,judge", help="results of the others are reused"
    )
    arguments = parser.parse_args()
    work, steps = arguments.work.resolve(), arguments.steps.split(",")
    work.mkdir(exist_ok=True)

    log = work / "seconds.json"
    seconds: dict[str, float] = json.loads(log.read_text()) if log.exists() else {}
    actions: dict[str, Callable[[], dict[str, float]]] = {
        "compile": lambda: compile_all(work, shlex.split(arguments.nvbench_flags), arguments.arch),
        "speed": lambda: measure_speed(work),
        "verdicts": lambda: measure_verdicts(work),
    }
    for name, step in actions.items():
        if name in steps:
            seconds |= step()
            log.write_text(json.dumps(seconds))
    for name, value in seconds.items():
        print(f"{name}: {value:.2f} s")
    if "judge" in steps and "ours" in seconds:
        judge_speed(work, seconds)
    if "judge" in steps and "our A/A" in seconds:
        judge_verdicts(work, arguments.nvbench_scripts)


if __name__ == "__main__":
    main()
