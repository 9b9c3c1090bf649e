"""A row-wise softmax in Triton, checked against PyTorch."""

# @backends cuda hip

import torch
import triton
import triton.language as tl

# A side can set this: --cmp flags:-DWARPS=1
WARPS = 8

AXES = {"Rows": [4096], "Columns": [1024, 4096, 8192], "T": [torch.float16, torch.float32]}


@triton.jit  # type: ignore[untyped-decorator]
def softmax_kernel(out: tl.tensor, x: tl.tensor, columns: int, BLOCK: tl.constexpr) -> None:
    column = tl.arange(0, BLOCK)
    place = tl.program_id(0) * columns + column
    row = tl.load(x + place, mask=column < columns, other=-float("inf")).to(tl.float32)
    weights = tl.exp(row - tl.max(row))
    tl.store(out + place, weights / tl.sum(weights), mask=column < columns)


def setup(Rows: int, Columns: int, T: torch.dtype) -> torch.Tensor:
    return torch.randn(Rows, Columns, dtype=T, device="cuda")


def call(x: torch.Tensor) -> torch.Tensor:
    out = torch.empty_like(x)
    rows, columns = x.shape
    softmax_kernel[(rows,)](out, x, columns, BLOCK=triton.next_power_of_2(columns), num_warps=WARPS)
    return out


def reference(x: torch.Tensor) -> torch.Tensor:
    return torch.softmax(x, dim=1)


def work(x: torch.Tensor) -> dict[str, float]:
    return {"items": x.numel(), "bytes": 2 * x.nbytes}
