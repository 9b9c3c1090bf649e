"""Seeds, compares and shares the arguments and results of PyTorch, CuPy, NumPy and plain Python."""

from __future__ import annotations

import array
import math
import random
import sys
from typing import Any


def seed_all(seed: int) -> None:
    random.seed(seed)
    for name in ("numpy", "cupy"):
        if name in sys.modules:
            sys.modules[name].random.seed(seed % 2**32)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)


def library_of(value: Any) -> Any:
    for name, kind in (("torch", "Tensor"), ("cupy", "ndarray"), ("numpy", "ndarray")):
        if name in sys.modules and isinstance(value, getattr(sys.modules[name], kind)):
            return sys.modules[name]
    return None


def require_close(got: Any, expected: Any, tolerance: float | None) -> None:
    """Raises AssertionError. With no tolerance, PyTorch's default for the type applies, or else 1e-5."""
    library = library_of(got) or library_of(expected)
    bound = 1e-5 if tolerance is None else tolerance
    if library is not None and library.__name__ == "torch":
        library.testing.assert_close(got, expected, rtol=tolerance, atol=tolerance)
    elif library is not None:
        library.testing.assert_allclose(got, expected, rtol=bound, atol=bound)
    elif isinstance(got, (list, tuple)) and isinstance(expected, (list, tuple)) and len(got) == len(expected):
        for one, other in zip(got, expected):
            require_close(one, other, tolerance)
    elif got != expected:
        is_real = isinstance(got, float) and isinstance(expected, (int, float))
        if not (is_real and math.isclose(got, expected, rel_tol=bound, abs_tol=bound)):
            raise AssertionError(f"{got!r:.80} is not {expected!r:.80}")


def layout_of(value: Any) -> tuple[Any, ...]:
    """All that can change a kernel's speed but the content."""
    if library_of(value).__name__ == "torch":
        place = (value.device, value.stride(), value.data_ptr() % 256, value.requires_grad)
        return (type(value), value.shape, value.dtype, place)
    address = value.data.ptr if hasattr(value.data, "ptr") else value.ctypes.data
    return (type(value), value.shape, value.dtype, value.strides, address % 16)


def are_interchangeable(one: Any, other: Any) -> bool:
    if type(one) is not type(other):
        return False
    if library_of(one) is not None:
        is_dense = not getattr(one, "is_sparse", False) and "sparse" not in str(getattr(one, "layout", ""))
        return is_dense and layout_of(one) == layout_of(other) and bool((one == other).all())
    if isinstance(one, list):
        return len(one) == len(other) and all(map(are_interchangeable, one, other))
    if isinstance(one, array.array):
        return bool(one.typecode == other.typecode and one == other)
    return isinstance(one, (bytes, bytearray, str, int, float)) and bool(one == other)


def storage_of(value: Any) -> int:
    if library_of(value) is None:
        return id(value)
    if hasattr(value, "untyped_storage"):
        return id(value) if "sparse" in str(value.layout) else int(value.untyped_storage().data_ptr())
    return id(value if value.base is None else value.base)


def shared(own: tuple[Any, ...], first: tuple[Any, ...]) -> tuple[Any, ...]:
    """Where a buffer lies can change a time by several percent, so builds with equal inputs get the same ones.

    Arguments that are views of each other stay as they are, since sharing only some would part them.
    """
    for arguments in (own, first):
        buffers = [
            storage_of(one) for one in arguments if library_of(one) or isinstance(one, (list, bytearray))
        ]
        if len(own) != len(first) or len(set(buffers)) < len(buffers):
            return own
    return tuple(theirs if are_interchangeable(mine, theirs) else mine for mine, theirs in zip(own, first))
