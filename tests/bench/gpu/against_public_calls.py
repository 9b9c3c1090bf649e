"""Checks that each CUB workload launches what the public cub::Device* call launches.

It needs a GPU, `kernelscope` and `c++filt` on PATH, and folders that hold CCCL 2.8 or later. Where the public
call picks a row's offset type, their kernels must have the same names, grids, blocks and registers. Every
other row must launch the same kernel templates. All rows must be verified, and none may be a stand-in.
"""

import argparse
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from harness import Record, axis_options, report

SOURCE = Path(__file__).resolve().parent / "public_calls.cu"
OFFSET_TYPES = ["I32", "U32", "I64", "U64"]
# Each of these sizes holds a whole number of pairs of segments, which are 13 and 3,073 items long.
SEGMENT_SIZES = [8, 2048]
SIZES = [13 * 3073 * 2, 13 * 3073 * 420]
# The workloads' own operators, and those of public_calls.cu.
OPERATOR = re.compile(r"ks::builtin::Below|OwnPredicate|Larger|OwnMaximum")


@dataclass(frozen=True)
class Case:
    call: str  # A value of the Call axis in public_calls.cu.
    workload: str
    picks: dict[str, str]  # The offset type that the public call picks for each type of count.
    wide_since: int = 0  # The CUB_VERSION before which it takes no I64 count.
    axes: dict[str, str] = field(default_factory=dict)


UNSIGNED = {"I32": "U32", "I64": "U64"}
SIGNED = {"I32": "I32", "I64": "I64"}
WIDE = {"I64": "I64"}
CASES = [
    Case("ExclusiveSum", "exclusive_scan_sum", UNSIGNED),
    Case("ExclusiveMax", "exclusive_scan_max", UNSIGNED),
    Case("SumByKey", "exclusive_scan_by_key", UNSIGNED),
    Case("SelectIf", "select_if", WIDE, axes={"IsInPlace": "false"}),
    Case("SelectIfInPlace", "select_if", WIDE, axes={"IsInPlace": "true"}),
    Case("SelectFlagged", "select_flagged", WIDE, axes={"IsInPlace": "false"}),
    Case("SelectFlaggedInPlace", "select_flagged", WIDE, axes={"IsInPlace": "true"}),
    Case("PartitionIf", "partition_if", SIGNED),
    Case("PartitionFlagged", "partition_flagged", SIGNED),
    Case("Encode", "run_length_encode", SIGNED, wide_since=300100),
    Case("NonTrivialRuns", "run_length_encode_non_trivial_runs", SIGNED, wide_since=300103),
    Case("SortKeys", "radix_sort_keys", UNSIGNED),
    Case("SortPairs", "radix_sort_pairs", UNSIGNED),
    Case("SegmentedSort", "segmented_sort", SIGNED, wide_since=300000),
    Case("SegmentedRadixSort", "segmented_radix_sort", {"I32": "I32"}),
]


class Launch(NamedTuple):
    name: str
    grid: tuple[int, ...]
    block: tuple[int, ...]
    registers: int


@dataclass
class Row:
    result: Record
    axes: dict[str, str]
    launches: list[Launch]

    def has(self, **axes: str) -> bool:
        return all(self.axes[name] == value for name, value in axes.items())

    def templates(self) -> list[str]:
        return [launch.name.split("<")[0] for launch in self.launches]


def cub_version(cccl: Path) -> int:
    for header in cccl.glob("**/cub/version.cuh"):
        if found := re.search(r"#define CUB_VERSION (\d+)", header.read_text()):
            return int(found[1])
    sys.exit(f"{cccl} holds no cub/version.cuh")


def measure(cccl: Path, element: str, built_in: Path, public: Path) -> None:
    """A row that fails is in its file, and is reported with the rest."""
    run = ["kernelscope", "run", "--quiet", "--max-time", "0.001", "--cccl", str(cccl)]
    run += axis_options(T=[element], Elements=SIZES, MaxSegmentSize=SEGMENT_SIZES)
    workloads = dict.fromkeys(case.workload for case in CASES)
    axes = axis_options(KeyT=[element], ValueT=[element], Entropy=[0.544], MaxRunLength=[16])
    for file, arguments in ((built_in, [*workloads, *axes]), (public, [str(SOURCE)])):
        file.unlink(missing_ok=True)
        subprocess.run([*run, *arguments, "-o", str(file)], check=False)
        if not file.exists():
            sys.exit(f"kernelscope did not write {file}")


def demangled(names: list[str]) -> list[str]:
    lines = "".join(f"{name}\n" for name in names)
    return subprocess.check_output(["c++filt", "--no-recurse-limit"], input=lines, text=True).splitlines()


def read_rows(file: Path) -> list[Row]:
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        rows = {
            result["id"]: Row(dict(result), json.loads(result["axes"]), [])
            for result in database.execute("SELECT * FROM measurements")
        }
        dispatches = database.execute(
            "SELECT name, measurement_id, registers, grid_x, grid_y, grid_z, block_x, block_y, block_z"
            " FROM dispatches WHERE measurement_id IS NOT NULL ORDER BY begin_ns"
        ).fetchall()
    names = demangled([dispatch["name"] for dispatch in dispatches])
    for name, (_, row_id, registers, *shape) in zip(names, dispatches, strict=True):
        if "cub::" in name:
            launch = Launch(OPERATOR.sub("Operator", name), tuple(shape[:3]), tuple(shape[3:]), registers)
            rows[row_id].launches.append(launch)
    return list(rows.values())


def difference(row: Row, public: Row, is_exact: bool) -> str:
    """What sets a row of a built-in workload apart from the public call, if anything."""
    if row.result["outcome"] != "measured" or not row.result["verified"]:
        return f"{row.result['outcome']}, and not verified: {row.result['note']}"
    if row.result.get("stand_in"):
        return f"a stand-in: {row.result['stand_in']}"
    if not public.launches or not all(launch.registers for launch in public.launches):
        return f"the public call's kernels were not traced: {public.result['note']}"
    if row.templates() != public.templates():
        return f"launches {row.templates()} in place of {public.templates()}"
    for ours, theirs in zip(row.launches, public.launches, strict=True):
        if is_exact and ours != theirs:
            return f"launches {ours} in place of {theirs}"
    return ""


def check(case: Case, version: int, built_in: list[Row], public: list[Row], label: str) -> bool:
    count_for = {
        offset: count for count, offset in case.picks.items() if count == "I32" or version >= case.wide_since
    }
    rows = [row for row in built_in if row.result["benchmark"] == case.workload and row.has(**case.axes)]
    is_met = {row.axes["OffsetT"] for row in rows} == set(OFFSET_TYPES)
    exact_launches = 0
    for row in rows:
        offset = row.axes["OffsetT"]
        sizes = {name: row.axes[name] for name in ("Elements", "MaxSegmentSize") if name in row.axes}
        count = count_for.get(offset, "I" + offset[1:])
        twin = next(other for other in public if other.has(Call=case.call, CountT=count, **sizes))
        if problem := difference(row, twin, offset in count_for):
            print(f"{case.workload} {row.axes}: {problem}")
            is_met = False
        elif offset in count_for:
            exact_launches += len(row.launches)
    figure = f"{len(rows)} rows; {exact_launches} launches with {' and '.join(count_for)} are the same"
    report(f"{label} {case.call}", figure, is_met)
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cccl", type=Path, nargs="+", help="a CCCL checkout or installation")
    parser.add_argument("--types", nargs="+", default=["I32"], help="the element types")
    parser.add_argument("--work", type=Path, required=True, help="the folder for the .kscope files")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)

    results = []
    for number, cccl in enumerate(arguments.cccl):
        version = cub_version(cccl)
        for element in arguments.types:
            files = [arguments.work / f"{number}-{element}-{side}.kscope" for side in ("built-in", "public")]
            measure(cccl, element, *files)
            built_in, public = map(read_rows, files)
            results += [check(case, version, built_in, public, f"{cccl.name} {element}") for case in CASES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
