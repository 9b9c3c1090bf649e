"""What the GPU benchmarks share: running commands, and reading KernelScope's JSON."""

import json
import subprocess
import time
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
