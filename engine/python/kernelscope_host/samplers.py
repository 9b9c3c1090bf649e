"""Takes samples in this process, where the workload's device work is queued.

Both kinds answer the steps of gpu/sampler_steps.h, and give samples in its text.
"""

from __future__ import annotations

import ctypes
import sys
import time
from typing import Protocol


class Sampler(Protocol):
    def step(self, name: str) -> str: ...


class GpuSampler:
    """The runner's own back end, on the default stream, which PyTorch, Triton and CuPy use."""

    def __init__(self, library: str, device: int) -> None:
        self.device = device
        self.function = ctypes.CDLL(library).ks_sampler_step
        self.function.argtypes = [ctypes.c_int, ctypes.c_char_p]
        self.function.restype = ctypes.c_char_p
        self.step("wait")

    def step(self, name: str) -> str:
        answer: str = self.function(self.device, name.encode()).decode(errors="replace")
        if answer.startswith("error "):
            raise RuntimeError(answer[len("error ") :])
        return answer


class HostSampler:
    def __init__(self) -> None:
        self.eviction_buffer = bytearray(32 << 20)
        self.lines: list[str] = []
        self.is_tracing = False
        self.began_at_ns = 0
        self.start_ns = 0

    def step(self, name: str) -> str:
        if name == "end":
            wait_for_gpu()
            length_ns = time.perf_counter_ns() - self.start_ns
            self.lines.append(f"sample {length_ns / 1e9!r} 0 {self.began_at_ns}\n")
            if self.is_tracing:
                self.lines.append(f"record 0 {self.began_at_ns} {self.began_at_ns + length_ns}{' 0' * 10} \n")
        elif name.startswith("begin"):
            wait_for_gpu()
            self.began_at_ns = time.time_ns()
            self.start_ns = time.perf_counter_ns()
        elif name == "flush":
            self.eviction_buffer.find(1)
        elif name == "trace":
            self.is_tracing = True
        elif name == "collect":
            text, self.lines, self.is_tracing = "".join(self.lines), [], False
            return text
        return ""


def wait_for_gpu() -> None:
    """Or the CPU's clock would time only the launch of a function that does use a GPU."""
    if (torch := sys.modules.get("torch")) is not None and torch.cuda.is_initialized():
        torch.cuda.synchronize()
    if (cupy := sys.modules.get("cupy")) is not None and cupy.get_default_memory_pool().total_bytes() > 0:
        cupy.cuda.runtime.deviceSynchronize()
