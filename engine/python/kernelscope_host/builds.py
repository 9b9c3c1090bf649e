"""Imports a workload once for each build, so that every build has its own copy of the user's modules."""

from __future__ import annotations

import ast
import importlib.machinery
import importlib.util
import os
import site
import sys
import sysconfig
from types import CodeType, ModuleType
from typing import Any

BASE_PATH = list(sys.path)


def is_within(path: str, folder: str) -> bool:
    return os.path.realpath(path).startswith(os.path.join(os.path.realpath(folder), ""))


INSTALLED = {
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    site.getusersitepackages(),
}


def is_installed(path: str) -> bool:
    return any(is_within(path, folder) for folder in INSTALLED)


def ignore_cached_bytecode() -> None:
    """A .pyc file is trusted by size and second, and so hides a quick edit of the same length."""
    loader = importlib.machinery.SourceFileLoader
    cached_code = loader.get_code

    def get_code(self: importlib.machinery.SourceFileLoader, fullname: str) -> CodeType | None:
        if is_installed(self.path):
            return cached_code(self, fullname)
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    setattr(loader, "get_code", get_code)  # noqa: B010


def literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


class Build:
    """While it is active, sys.path and sys.modules hold its folders and modules, and no other build's."""

    active: Build | None = None

    def __init__(self, source: str, folders: list[str], repositories: list[str]) -> None:
        self.source = source
        self.path = [*folders, *BASE_PATH]
        self.repositories = repositories
        self.modules: dict[str, ModuleType] = {}
        self.files = {source}
        # The interpreter ran these before any build began. Debian keeps the first in /etc.
        self.seen = {"sitecustomize", "usercustomize"}
        self.module_count = 0
        self.workload = ModuleType("workload")

    def load(self, defines: dict[str, str]) -> None:
        self.activate()
        name = "kernelscope_workload"
        loader = importlib.machinery.SourceFileLoader(name, self.source)
        spec = importlib.machinery.ModuleSpec(name, loader, origin=self.source)
        spec.has_location = True
        self.workload = self.modules[name] = sys.modules[name] = importlib.util.module_from_spec(spec)
        with open(self.source, "rb") as file:
            tree = ast.parse(file.read(), self.source)
        apply_defines(tree, defines)
        exec(compile(tree, self.source, "exec", dont_inherit=True), vars(self.workload))  # noqa: S102
        if not callable(getattr(self.workload, "call", None)):
            raise TypeError(f"{self.source} defines no function call(), which is what gets timed")

    def activate(self) -> None:
        if Build.active is self:
            return
        if (other := Build.active) is not None:
            other.adopt_new_modules()
            other.path = sys.path
            for name in other.modules:
                sys.modules.pop(name, None)
        sys.modules.update(self.modules)
        sys.path = self.path
        Build.active = self

    def adopt_new_modules(self) -> None:
        if len(sys.modules) == self.module_count:
            return
        self.module_count = len(sys.modules)
        for name in sys.modules.keys() - self.seen:
            self.seen.add(name)
            # Not getattr, which would wake a lazy module.
            spec = getattr(sys.modules[name], "__dict__", {}).get("__spec__")
            if not isinstance(spec, importlib.machinery.ModuleSpec) or name.startswith(__package__ or ""):
                continue
            files = [spec.origin] if spec.has_location and spec.origin else []
            if any(self.owns(name, place) for place in files or list(spec.submodule_search_locations or [])):
                self.modules[name] = sys.modules[name]
                self.files.update(files)

    def owns(self, name: str, place: str) -> bool:
        """Installed packages are shared, and so is code that a compiler has just generated."""
        if is_installed(place):
            return False
        top = name.partition(".")[0]
        is_on_path = any(place.startswith(os.path.join(folder, top)) for folder in sys.path)
        return is_on_path or any(is_within(place, folder) for folder in self.repositories)


def apply_defines(tree: ast.Module, defines: dict[str, str]) -> None:
    """-DNAME=VALUE rewrites the assignments to NAME, so that all which is derived from it follows."""
    unused = set(defines)
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
            target = statement.targets[0]
        elif isinstance(statement, ast.AnnAssign):
            target = statement.target
        else:
            continue
        if isinstance(target, ast.Name) and target.id in defines:
            statement.value = ast.parse(repr(literal(defines[target.id])), mode="eval").body
            unused.discard(target.id)
    if unused:
        raise NameError(
            f"-D{min(unused)} has no effect, since the file assigns no such name at its top level"
        )
