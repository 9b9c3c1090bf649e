"""Answers the runner's requests, each a line of JSON that names a method of Server."""

from __future__ import annotations

import gc
import json
import os
import platform
import select
import sys
import threading
import traceback
from dataclasses import dataclass
from typing import Any

from . import builds, values
from .builds import Build
from .samplers import GpuSampler, HostSampler, Sampler

Reply = dict[str, Any]


@dataclass
class Instance:
    build: Build
    axes: dict[str, str]
    arguments: tuple[Any, ...]

    def invoke(self, name: str) -> Any:
        self.build.activate()
        function = getattr(self.build.workload, name, None)
        return None if function is None else function(*self.arguments)


def kind_of(axis_values: list[Any]) -> str:
    kinds = {type(value) for value in axis_values}
    return "integer" if kinds == {int} else "real" if kinds <= {int, float} else "choice"


def axes_of(build: Build) -> dict[str, list[Any]]:
    axes = {name: list(offered) for name, offered in getattr(build.workload, "AXES", {}).items()}
    for name, offered in axes.items():
        if not offered or len({text_of(value).lower() for value in offered}) < len(offered):
            raise ValueError(f"AXES[{name!r}] needs one value or more, each with a name of its own")
    return axes


def text_of(value: Any) -> str:
    text = str(getattr(value, "__name__", value))
    return text[len("torch.") :] if text.startswith("torch.") else text.replace(", ", "x").strip("(),")


class Server:
    def __init__(self) -> None:
        self.builds: list[Build] = []
        self.instances: dict[int, Instance] = {}
        self.sampler: Sampler | None = None

    def load(
        self, source: str, folders: list[str], repositories: list[str], defines: dict[str, str]
    ) -> Reply:
        self.builds.append(build := Build(source, folders, repositories))
        build.load(defines)
        versions = [f"Python {platform.python_version()}"] + [
            f"{name} {sys.modules[name].__version__}"
            for name in ("torch", "triton", "cupy", "numpy")
            if name in sys.modules
        ]
        axes = [
            {"name": name, "kind": kind_of(offered), "values": [text_of(value) for value in offered]}
            for name, offered in axes_of(build).items()
        ]
        summary = (build.workload.__doc__ or "").strip().partition("\n")[0]
        return {"axes": axes, "summary": summary, "versions": ", ".join(versions)}

    def open(self, library: str, device: int) -> Reply:
        self.sampler = GpuSampler(library, device) if library else HostSampler()
        return {}

    def set_up(self, instance: int, build: int, axes: dict[str, str], seed: int) -> Reply:
        own = self.builds[build]
        own.activate()
        declared = axes_of(own)
        if declared.keys() != axes.keys():
            return {"skipped": f"this build has other axes: {', '.join(declared)}"}
        chosen: dict[str, Any] = {}
        for name, text in axes.items():
            named = [value for value in declared[name] if text_of(value) == text]
            if not named and kind_of(declared[name]) == "choice":
                return {"skipped": f"this build has no {name}={text}"}
            chosen[name] = named[0] if named else builds.literal(text)
        values.seed_all(seed)
        setup = getattr(own.workload, "setup", lambda **given: tuple(given.values()))
        try:
            made = setup(**chosen)
        except (NotImplementedError, MemoryError) as reason:
            return {"skipped": str(reason) or "out of memory"}
        arguments = made if isinstance(made, tuple) else () if made is None else (made,)
        if twin := next((one for one in self.instances.values() if one.axes == axes), None):
            arguments = values.shared(arguments, twin.arguments)
        self.instances[instance] = Instance(own, axes, arguments)
        work = self.instances[instance].invoke("work") or {}
        if unknown := work.keys() - {"items", "bytes", "flops"}:
            raise KeyError(f"work() gives {min(unknown)!r}, which is none of items, bytes and flops")
        return {"has_check": hasattr(own.workload, "reference"), **{key: float(work[key]) for key in work}}

    def check(self, instance: int) -> Reply:
        own = self.instances[instance]
        if not hasattr(own.build.workload, "reference"):
            return {}
        own.invoke("reset")
        expected = own.invoke("reference")
        got = own.invoke("call")
        try:
            values.require_close(got, expected, getattr(own.build.workload, "TOLERANCE", None))
        except AssertionError as difference:
            return {"wrong": "the result differs from the reference: " + " ".join(str(difference).split())}
        return {}

    def run(self, steps: list[tuple[str, int]]) -> Reply:
        assert self.sampler is not None
        samples = ""
        # A collection in the middle of a sample would be charged to whoever's turn it is.
        gc.disable()
        try:
            for name, instance in steps:
                if name == "release":
                    self.instances.pop(instance, None)
                elif name in ("reset", "call"):
                    self.instances[instance].invoke(name)
                else:
                    samples += self.sampler.step(name)
        finally:
            gc.enable()
        return {"samples": samples}

    def files(self) -> list[list[str]]:
        if Build.active is not None:
            Build.active.adopt_new_modules()
        return [sorted(build.files) for build in self.builds]


def describe_error(error: BaseException) -> str:
    """The cause first, and then the user's part of the traceback."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((os.path.dirname(__file__), "<frozen"))
    ]
    cause = traceback.format_exception_only(type(error), error)
    return "".join([cause[-1], *cause[:-1], *traceback.format_list(frames[:8])]).rstrip()


def exit_when_closed(descriptor: int) -> None:
    """The main thread may be stuck in a kernel when the runner goes."""
    waiting = select.poll()
    waiting.register(descriptor, select.POLLHUP)
    waiting.poll()
    os._exit(0)


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=exit_when_closed, args=[requests.fileno()], daemon=True).start()
    builds.ignore_cached_bytecode()
    server = Server()
    for line in requests:
        request = json.loads(line)
        try:
            reply = getattr(server, request.pop("method"))(**request)
        except (Exception, SystemExit) as error:  # noqa: BLE001
            reply = {
                "error": describe_error(error),
                "is_out_of_memory": "OutOfMemory" in type(error).__name__,
            }
        sys.stdout.flush()
        print(json.dumps({**reply, "files": server.files()}), file=replies, flush=True)
