"""Times the tuning loop against the ways that people have now. It needs `kernelscope` on PATH.

Arguments after `--` name the workloads, axes and device, as `kernelscope run` takes them.
"""

import argparse
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import kernelscope_json, report, timed


def measuring_s(results: Path) -> float:
    facts = kernelscope_json("info", results)["provenance"]
    return sum(float(found) for fact in facts for found in re.findall(r"([\d.]+) s measuring", fact["value"]))


def time_edits(options: argparse.Namespace, workload: list[str], work: Path) -> None:
    header: Path = options.header
    original = header.read_text()
    edited = original.replace(options.old, options.new, 1)
    command = [
        "kernelscope",
        "run",
        *workload,
        "--ref",
        "git:HEAD",
        "--watch",
        "-o",
        str(work / "watch.kscope"),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watch:

        def verdict_after(text: str, label: str) -> float:
            header.write_text(text)
            start = time.perf_counter()
            print(next(line for line in watch.stdout or [] if line.startswith(label)), end="")
            return time.perf_counter() - start

        try:
            verdict_after(original, "start")
            time.sleep(3)
            kernel_s = verdict_after(edited, "attempt-1")
            time.sleep(3)
            comment_s = verdict_after("// A comment.\n" + edited, "attempt-2")
            watch.send_signal(signal.SIGINT)
            watch.communicate()
            theirs_s = timed("sh", "-c", options.rebuild_and_compare)
            plain_s = timed("sh", "-c", options.compile_one_type)
        finally:
            watch.kill()
            header.write_text(original)
    report(
        "a kernel edit: 4 times as soon",
        f"{kernel_s:.1f} s against {theirs_s:.1f} s",
        4 * kernel_s <= theirs_s,
    )
    report(
        "a comment: a fifth of a compile",
        f"{comment_s:.1f} s against {plain_s:.1f} s",
        5 * comment_s <= plain_s,
    )


def time_bisection(options: argparse.Namespace, workload: list[str], work: Path) -> None:
    """git checks its commits out, so run this in a clone that may be changed."""
    good, bad = subprocess.check_output(["git", "rev-parse", options.good, options.bad], text=True).split()
    os.environ["KERNELSCOPE_CACHE"] = str(work / "our-cache")
    start = time.perf_counter()
    ours = kernelscope_json("bisect", *workload, "--good", good, "--bad", bad, "-o", work / "bisect.kscope")
    ours_s = time.perf_counter() - start

    os.environ["KERNELSCOPE_CACHE"] = str(work / "their-cache")
    step = [
        "kernelscope",
        "run",
        *workload,
        "-q",
        "--ref",
        f"git:{good}",
        "--fail-on",
        "slower",
        "-o",
        str(work / "step.kscope"),
    ]
    theirs_s = timed("git", "bisect", "start", bad, good) + timed(
        "git", "bisect", "run", "sh", "-c", shlex.join(step)
    )
    theirs = subprocess.check_output(["git", "rev-parse", "refs/bisect/bad"], text=True).strip()
    timed("git", "bisect", "reset")
    report(
        "the commit that git finds", f"{ours['candidates']} against {theirs}", ours["candidates"] == [theirs]
    )
    report(
        "3 times as soon as git bisect run",
        f"{ours_s:.1f} s against {theirs_s:.1f} s",
        3 * ours_s <= theirs_s,
    )


def time_ranking(options: argparse.Namespace, workload: list[str], work: Path) -> None:
    """Exhaustive measuring runs each build by itself until its time is known to 0.1%, or the time is up."""
    timed("kernelscope", "run", *workload, "--build", options.build, "-o", work / "race.kscope")
    first = kernelscope_json("compare", work / "race.kscope")["ranking"][0]["build"]
    flags = {
        build["label"]: "flags:" + shlex.join(build["flags"])
        for build in kernelscope_json("info", work / "race.kscope")["builds"]
    }
    times_s = {}
    exhaustive_s = 0.0
    for label, side in flags.items():
        alone = ["--build", f"{label}={side}", "--margin", "0.1%,0.01us", "--max-time", "0.75"]
        timed("kernelscope", "run", *workload, "-q", *alone, "-o", work / "alone.kscope")
        rows = kernelscope_json("info", work / "alone.kscope")["measurements"]
        times_s[label] = statistics.geometric_mean(row["time_s"] for row in rows)
        exhaustive_s += measuring_s(work / "alone.kscope")
    behind = times_s[first] / min(times_s.values()) - 1
    race_s = measuring_s(work / "race.kscope")
    report(
        f"the first of {len(flags)} builds is within 1% of the best",
        f"{first}, {behind:+.2%}",
        behind <= 0.01,
    )
    report(
        "a quarter of the measuring time",
        f"{race_s:.1f} s against {exhaustive_s:.1f} s",
        4 * race_s <= exhaustive_s,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(required=True)
    edit = parts.add_parser("edit", help="from a save to its verdicts")
    edit.add_argument("header", type=Path)
    edit.add_argument("old", help="text in a kernel's body")
    edit.add_argument("new", help="what takes its place")
    edit.add_argument("rebuild_and_compare", help="a shell command that does it the project's own way")
    edit.add_argument("compile_one_type", help="a shell command that compiles one type with plain nvcc")
    edit.set_defaults(run=time_edits)
    bisect = parts.add_parser("bisect", help="against git bisect run, each from an empty cache")
    bisect.add_argument("good")
    bisect.add_argument("bad")
    bisect.set_defaults(run=time_bisection)
    rank = parts.add_parser("rank", help="against measuring every build in full")
    rank.add_argument("build", help="such as 't=flags:-DTHREADS=[128:512:128] -DITEMS=[1:8]'")
    rank.set_defaults(run=time_ranking)
    dashes = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:dashes])
    with tempfile.TemporaryDirectory() as work:
        options.run(options, sys.argv[dashes + 1 :], Path(work))
        for results in sorted(Path(work).glob("*.kscope")):
            facts = kernelscope_json("info", results)["provenance"]
            print(
                f"       {results.stem}:", [fact["value"] for fact in facts if fact["name"] == "Time taken"]
            )


if __name__ == "__main__":
    main()
