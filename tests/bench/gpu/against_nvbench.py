"""Times one source with KernelScope and with nvbench: speed, agreement, false alarms and power.

It needs a GPU, `kernelscope` and `nvcc` on PATH, the program that real nvbench makes of the same benchmark,
and the packages of nvbench's scripts. Compiling is left out of all times.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import Record, kernelscope_json, report, timed

# From CCCL's ci/bench.yaml.
CCCL_OPTIONS = (
    "--timeout 30 --skip-time 5e-6 --stopping-criterion entropy --throttle-threshold 90 "
    "--throttle-recovery-delay 0.15 --cold-warmup-runs 10 --cold-max-warmup-walltime 0.05"
)

Key = frozenset[tuple[str, str]]


@dataclass
class Contest:
    source: Path
    program: Path
    axes: list[str]
    nvbench_options: list[str]
    architecture: str
    work: Path

    def ours(self, name: str, *options: str) -> float:
        shared: list[str | Path] = [self.source, "--backend", "cuda", "--arch", self.architecture]
        shared += [word for axis in self.axes for word in ("-a", axis)]
        timed("kernelscope", "compile", *shared, *(option for option in options if option != "--aa"))
        return timed("kernelscope", "run", *shared, "-q", *options, "-o", self.work / f"{name}.kscope")

    def theirs(self, name: str, program: Path | None = None) -> float:
        options = ["--device", "0", "--jsonbin", str(self.work / f"{name}.json"), *self.nvbench_options]
        options += [word for axis in self.axes for word in ("-a", axis)]
        return timed(program or self.program, *options)

    def rows(self, name: str) -> list[Record]:
        rows: list[Record] = kernelscope_json("compare", self.work / f"{name}.kscope")["rows"]
        return rows

    def nvbench_medians(self, name: str) -> dict[Key, float]:
        """KernelScope's importer gives the states' axes their canonical spelling, in the file's order."""
        path = self.work / f"{name}.json"
        medians = [
            float(summary["data"][0]["value"])
            for benchmark in json.loads(path.read_text())["benchmarks"]
            for state in benchmark["states"]
            for summary in state["summaries"] or []
            if summary["tag"] == "nv/cold/time/gpu/median"
        ]
        return dict(zip(map(key_of, kernelscope_json("info", path)["measurements"]), medians, strict=True))

    def nvbench_statuses(self, script: Path, cmp: str) -> dict[str, int]:
        files = [str(self.work / f"{name}.json") for name in ("first", cmp)]
        command = [sys.executable, str(script), "--no-color", *files]
        table = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True).stdout
        return dict(Counter(re.findall(r"^\|.*?\b(SAME|FAST|SLOW|AMBG|PASS|FAIL)\b", table, re.MULTILINE)))


def key_of(row: Record) -> Key:
    return frozenset(row["axes"].items())


def label_of(key: Key) -> str:
    return " ".join(f"{name}={value}" for name, value in sorted(key))


def report_agreement(what: str, times: dict[Key, float], reference: dict[Key, float]) -> None:
    shared = [key for key in reference if times.get(key)]
    misses = [key for key in shared if abs(times[key] - reference[key]) > max(1e-6, 0.01 * reference[key])]
    figure = f"{len(shared) - len(misses)} of {len(reference)} within 1% or 1 µs"
    report(what, figure, len(shared) == len(reference) and not misses)
    for key in misses:
        print(f"         {label_of(key)}: {times[key] * 1e6:.1f} against {reference[key] * 1e6:.1f} µs")


def judge_a_against_a(contest: Contest, scripts: list[Path], is_run_once: bool) -> None:
    own_s = contest.ours("same", "--aa")
    first_s = contest.theirs("first")
    their_s = first_s + (first_s if is_run_once else contest.theirs("second"))
    figure = f"{own_s:.2f} s / {their_s:.2f} s = {own_s / their_s:.0%}"
    report("Ref/Cmp in a fifth of nvbench's time", figure, own_s <= their_s / 5)

    rows = contest.rows("same")
    verdicts = Counter(row["verdict"] for row in rows)
    is_met = verdicts["faster"] + verdicts["slower"] <= 1 and verdicts["unsure"] <= 0.05 * len(rows)
    report("A/A: at most 1 false alarm and 5% unsure", str(dict(verdicts)), is_met)

    reference = contest.nvbench_medians("first")
    report_agreement("our medians", {key_of(row): row["ref_s"] for row in rows}, reference)
    if is_run_once:
        return
    report_agreement("for scale, nvbench's second run", contest.nvbench_medians("second"), reference)
    for script in scripts:
        print(f"       {script.name}: {contest.nvbench_statuses(script, 'second')}")


def judge_sweep(contest: Contest) -> None:
    own_s, their_s = contest.ours("sweep"), contest.theirs("sweep")
    info = kernelscope_json("info", contest.work / "sweep.kscope")
    spent = next(fact["value"] for fact in info["provenance"] if fact["name"] == "Time taken")
    # nvbench checks no results.
    own_s -= float(re.findall(r"([\d.]+) s checking", spent)[0])
    figure = f"{their_s:.2f} s / {own_s:.2f} s = {their_s / own_s:.1f} ({spent})"
    report("a sweep 5 times as fast as nvbench", figure, their_s >= 5 * own_s)
    times = {key_of(row): row["time_s"] for row in info["measurements"]}
    report_agreement("our medians", times, contest.nvbench_medians("sweep"))


def judge_slowdown(contest: Contest, side: str, program: Path | None, scripts: list[Path]) -> None:
    own_s = contest.ours("slower", "--cmp", side)
    rows = [row for row in contest.rows("slower") if (row["ref_s"] or 0) >= 50e-6]
    found = Counter(row["verdict"] for row in rows)
    what = (
        f"an added cost (median {statistics.median(row['change'] for row in rows):.2%}) called slower on 95%"
    )
    report(what, f"{dict(found)} in {own_s:.1f} s", found["slower"] >= 0.95 * len(rows))
    for row in rows:
        if row["verdict"] != "slower":
            print(f"         {label_of(key_of(row))}: {row['verdict']} at {row['change']:+.2%}")
    if program:
        contest.theirs("slower", program)
        for script in scripts:
            print(
                f"       {script.name}, on rows of any length: {contest.nvbench_statuses(script, 'slower')}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="with one benchmark, for nvbench or for our own header")
    parser.add_argument("program", type=Path, help="the same benchmark, built with real nvbench")
    parser.add_argument("work", type=Path, help="a folder for results")
    parser.add_argument("-a", dest="axes", action="append", default=[], help="as nvbench spells it")
    parser.add_argument("--nvbench-options", default=CCCL_OPTIONS, help="by default, those of CCCL's CI")
    parser.add_argument("--nvbench-script", type=Path, action="append", default=[], help="a compare script")
    parser.add_argument("--once", action="store_true", help="run nvbench once, and count that for both sides")
    parser.add_argument("--sweep", action="store_true", help="time a plain sweep in place of A/A")
    parser.add_argument("--slower", metavar="SIDE", help="a side with an added cost, such as flags:-DEXTRA=2")
    parser.add_argument("--slower-program", type=Path, help="that side, built with real nvbench")
    parser.add_argument("--arch", default="sm_90")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)

    options = given.nvbench_options.split()
    contest = Contest(given.source, given.program.resolve(), given.axes, options, given.arch, given.work)
    if given.sweep:
        judge_sweep(contest)
    else:
        judge_a_against_a(contest, given.nvbench_script, given.once)
    if given.slower:
        judge_slowdown(contest, given.slower, given.slower_program, given.nvbench_script)


if __name__ == "__main__":
    main()
