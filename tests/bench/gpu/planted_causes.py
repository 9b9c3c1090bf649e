"""Plants six causes in one kernel, and checks that `explain` leads with each.

    python3 tests/bench/gpu/planted_causes.py FOLDER

It needs a GPU whose counters are allowed, and `kernelscope` and `nvcc` on PATH. FOLDER gets the results.
"""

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
    "dram_traffic": "-DTILES_AHEAD=16384",
    "none": "-DUNUSED",
}


def compile_plant(flag: str) -> None:
    timed("kernelscope", "compile", SOURCE, "--arch", "sm_90", "--cmp", f"flags:{flag}")


def main(folder: Path) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_plant, PLANTS.values()))
    for kind, flag in PLANTS.items():
        results = folder / f"{kind}.kscope"
        timed("kernelscope", "run", SOURCE, "-q", "--cmp", f"flags:{flag}", "-o", results)
        row = kernelscope_json("explain", results)["rows"][0]
        lead = row["findings"][0] if row["findings"] else {"kind": "none", "text": "no finding"}
        report(f"{flag} leads with {kind}", f"{row['change']:+.1%}: {lead['text']}", lead["kind"] == kind)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
