"""Compares a ready nvbench program with itself: in paired rounds, and by running it twice as CCCL's CI does.

It needs a GPU, and `kernelscope` on PATH.
"""

import argparse
import shlex
from pathlib import Path

from harness import report, report_a_against_a, timed

CCCL_OPTIONS = shlex.split(
    "--timeout 30 --skip-time 5e-6 --stopping-criterion entropy --throttle-threshold 90 "
    "--throttle-recovery-delay 0.15 --cold-warmup-runs 10 --cold-max-warmup-walltime 0.05"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for results")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the program, and its axes")
    arguments = parser.parse_args()
    program, *options = arguments.command
    results = arguments.work / "programs.kscope"
    side = "exec:" + shlex.join(arguments.command)
    own_s = timed("kernelscope", "run", "--ref", side, "--aa", "-q", "-o", results)
    report_a_against_a(results)
    peer_s = sum(timed(program, *CCCL_OPTIONS, *options) for _ in range(2))
    report("no more time than two runs of nvbench", f"{own_s:.1f} s against {peer_s:.1f} s", own_s <= peer_s)


if __name__ == "__main__":
    main()
