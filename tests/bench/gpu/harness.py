"""What the GPU benchmarks share: running commands, and reading KernelScope's JSON."""

import json
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def timed(*command: str | Path) -> float:
    """Runs a command that must succeed, and gives its wall time in seconds."""
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def kernelscope_json(*arguments: str | Path) -> Record:
    output = subprocess.run(["kernelscope", *arguments, "--json"], check=True, stdout=subprocess.PIPE).stdout
    result: Record = json.loads(output)
    return result


def axis_options(**axes: list[Any]) -> list[str]:
    """The -a options, in the spelling that nvbench and KernelScope both take."""
    return [
        word for name, values in axes.items() for word in ("-a", f"{name}=[{','.join(map(str, values))}]")
    ]


def report(what: str, figure: str, is_met: bool) -> None:
    print(f"{'met   ' if is_met else 'MISSED'} {what}: {figure}", flush=True)


def report_a_against_a(results: Path) -> None:
    comparison = kernelscope_json("compare", results)
    found = Counter(row["verdict"] for row in comparison["rows"])
    is_met = found["faster"] + found["slower"] <= 1 and found["unsure"] <= 0.05 * found.total()
    report(
        "A/A: at most 1 false alarm and 5% unsure",
        comparison["summary"],
        is_met and not comparison["no_verdict"],
    )
