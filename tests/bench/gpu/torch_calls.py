"""72 calls of PyTorch and Triton, from a few microseconds to a millisecond."""

# @backends cuda hip

from collections.abc import Callable

import torch
import triton
import triton.language as tl
from torch.nn import functional

Operation = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


@triton.jit  # type: ignore[untyped-decorator]
def add_kernel(out: tl.tensor, x: tl.tensor, y: tl.tensor, BLOCK: tl.constexpr) -> None:
    place = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + place, tl.load(x + place) + tl.load(y + place))


@triton.jit  # type: ignore[untyped-decorator]
def row_sum_kernel(out: tl.tensor, x: tl.tensor, BLOCK: tl.constexpr) -> None:
    row = tl.load(x + tl.program_id(0) * BLOCK + tl.arange(0, BLOCK))
    tl.store(out + tl.program_id(0), tl.sum(row.to(tl.float32)))


def triton_add(x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    out = torch.empty_like(x)
    add_kernel[(x.numel() // 1024,)](out, x, y, BLOCK=1024)
    return out


def triton_row_sum(x: torch.Tensor, _: torch.Tensor) -> torch.Tensor:
    out = x.new_empty(len(x))
    row_sum_kernel[(len(x),)](out, x, BLOCK=x.shape[1])
    return out


OPERATIONS: dict[str, Operation] = {
    "add": torch.add,
    "matmul": torch.matmul,
    "gelu": lambda x, _: functional.gelu(x),
    "softmax": lambda x, _: torch.softmax(x, dim=1),
    "layer_norm": lambda x, _: functional.layer_norm(x, x.shape[1:]),
    "cumsum": lambda x, _: torch.cumsum(x, dim=1),
    "transpose": lambda x, _: x.t().contiguous(),
    "triton_add": triton_add,
    "triton_row_sum": triton_row_sum,
}
SIZES = [512, 1024, 2048, 4096]
TYPES = [torch.float16, torch.bfloat16]
AXES = {"Op": list(OPERATIONS), "N": SIZES, "T": TYPES}


def setup(Op: str, N: int, T: torch.dtype) -> tuple[Operation, torch.Tensor, torch.Tensor]:
    x, y = (torch.randn(N, N, dtype=T, device="cuda") for _ in range(2))
    return OPERATIONS[Op], x, y


def call(operation: Operation, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    return operation(x, y)
