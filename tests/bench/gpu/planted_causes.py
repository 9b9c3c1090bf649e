"""Plants six causes in one kernel, and checks that `explain` leads with each, and times the explaining.

    python3 tests/bench/gpu/planted_causes.py FOLDER

It needs a GPU whose counters are allowed, and `kernelscope` and `nvcc` on PATH. FOLDER gets the results.
"""

import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import kernelscope_json, report, timed

SOURCE = Path(__file__).parents[2] / "ci/planted_causes.cu"
PLANTS = {
    "spills": "-DSPILL",
    "access_width": "-DNARROW",
    "bank_conflicts": "-DBANK_STRIDE=32",
    "occupancy": "-DSHARED_FLOATS=11000",
    "launches": "-DLAUNCHES=2",
    "dram_traffic": "-DTILES_AHEAD=32768",
    "none": "-DUNUSED",
}


def compile_plant(flag: str) -> None:
    timed("kernelscope", "compile", SOURCE, "--arch", "sm_90", "--cmp", f"flags:{flag}")


def time_explaining(results: Path) -> None:
    """The first comparison of each pair has to compile its Cmp side, as after an edit."""
    times_s: dict[tuple[str, str], list[float]] = {}
    for turn, counters in enumerate(("off", "auto", "auto", "off")):
        side = f"flags:-DNARROW -DTURN={turn}"
        for cache in ("after an edit", "with nothing to compile"):
            spent = timed(
                "kernelscope", "run", SOURCE, "-q", "--cmp", side, "--counters", counters, "-o", results
            )
            if counters == "auto":
                spent += timed("kernelscope", "explain", results)
            times_s.setdefault((cache, counters), []).append(spent)
    for cache in ("after an edit", "with nothing to compile"):
        counted, plain = (statistics.mean(times_s[cache, counters]) for counters in ("auto", "off"))
        report(
            f"explaining adds at most 20% {cache}",
            f"{counted:.2f} s against {plain:.2f} s",
            counted <= 1.2 * plain,
        )


def main(folder: Path) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_plant, PLANTS.values()))
    for kind, flag in PLANTS.items():
        results = folder / f"{kind}.kscope"
        timed("kernelscope", "run", SOURCE, "-q", "--cmp", f"flags:{flag}", "-o", results)
        row = kernelscope_json("explain", results)["rows"][0]
        lead = row["findings"][0] if row["findings"] else {"kind": "none", "text": "no finding"}
        report(f"{flag} leads with {kind}", f"{row['change']:+.1%}: {lead['text']}", lead["kind"] == kind)
    time_explaining(folder / "timed.kscope")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
