"""Records forked workers, and a PyTorch step with a planted host stall and a planted slow operator.

    python3 tests/bench/gpu/planted_stall.py FOLDER

Needs a GPU, PyTorch, and `kernelscope` on PATH. FOLDER gets the recordings and their charts.
"""

import json
import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

KERNELS_PER_WORKER = 1000
STALL_S = 0.05
STEPS = 4


def launch_kernels() -> None:
    import torch

    values = torch.empty(1024, device="cuda")
    for _ in range(KERNELS_PER_WORKER):
        values.neg_()
    torch.cuda.synchronize()


def fork_workers() -> None:
    import torch  # noqa: F401 - the workers inherit it

    workers = [multiprocessing.get_context("fork").Process(target=launch_kernels) for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    sys.exit(any(worker.exitcode for worker in workers))


def train(is_planted: bool) -> None:
    """Ranges stand for operators. It uses no library, whose set-up would be the longest gap."""
    import torch

    values = torch.ones(1 << 26, device="cuda")
    for step in range(STEPS):
        with torch.cuda.nvtx.range(f"step {step}"):
            with torch.cuda.nvtx.range("forward"):
                for _ in range(10):
                    values.fill_(1.0)
            torch.cuda.synchronize()
            with torch.cuda.nvtx.range("load_batch"):
                time.sleep(STALL_S if is_planted and step == 2 else 0)
            with torch.cuda.nvtx.range("attention"):
                for _ in range(50 if is_planted else 5):
                    values.fill_(2.0)
    torch.cuda.synchronize()

    small = values[:16]
    start = time.perf_counter()
    for _ in range(2000):
        small.fill_(0.0)
    print(f"{(time.perf_counter() - start) / 2000 * 1e6:.2f}")


def ask(*arguments: str | Path) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(subprocess.check_output(["kernelscope", *arguments, "--json"]))
    return result


def run_part(part: str, *recording: str | Path) -> str:
    prefix = ["kernelscope", "record", *recording, "--"] if recording else []
    return subprocess.check_output([*prefix, sys.executable, __file__, part], text=True).strip()


def check(folder: Path) -> bool:
    results = []

    def report(what: str, figure: object, is_met: bool) -> None:
        results.append(is_met)
        print(f"{'met   ' if is_met else 'MISSED'} {what}: {figure}", flush=True)

    forked, plain, planted = (folder / f"{name}.kscope" for name in ("forked", "plain", "planted"))
    untraced = ThreadPoolExecutor().submit(run_part, "--plain")
    run_part("--forked", "-o", forked)
    info = ask("info", forked)
    count = info["dispatches"]["count"]
    report("forked workers lose no kernel", count, count == 2 * KERNELS_PER_WORKER and not info["warnings"])

    with_host_us = run_part("--planted", "--host", "-o", planted)
    gaps = ask("breakdown", planted)["devices"][0]["longest_gaps"]
    stalls = [gap for gap in gaps if gap["host_work"] == "load_batch" and gap["idle_ns"] >= STALL_S * 1e9]
    report("the stall is among the longest gaps, with its range", stalls or gaps, len(stalls) == 1)
    slowest = ask("kernels", planted, "--by", "operator")["kernels"][0]["name"]
    report("the slow operator comes first", slowest, slowest == "attention")
    for view in ("breakdown", "timeline"):
        subprocess.run(
            ["kernelscope", "export", planted, "--view", view, "-o", folder / f"{view}.png"], check=True
        )

    without_host_us = run_part("--plain", "-o", plain)
    totals = ask("compare", plain, planted)["totals"]
    report("the planted run is slower", totals, totals["verdict"] == "slower")
    print(
        f"A launch takes {untraced.result()} us untraced, {without_host_us} recorded, {with_host_us} with --host"
    )
    return all(results)


if __name__ == "__main__":
    if sys.argv[1] == "--forked":
        fork_workers()
    elif sys.argv[1].startswith("--"):
        train(sys.argv[1] == "--planted")
    else:
        sys.exit(not check(Path(sys.argv[1])))
