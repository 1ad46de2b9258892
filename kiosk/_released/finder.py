"""Serves the old names of `names.py` whenever they are imported. Nothing is loaded before it is asked for."""

import importlib
import sys
from collections.abc import Sequence
from functools import partial, reduce
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from kiosk._released.names import EXTENDED, MOVED, RENAMED, RENAMED_MEMBERS

_CHANGED = {name.partition(":")[0] for name in (*RENAMED, *RENAMED_MEMBERS, *EXTENDED)}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in MOVED:
            package = any(old.startswith(f"{name}.") for old in MOVED)
            return ModuleSpec(name, _MovedLoader(name, __file__), is_package=package)
        spec = PathFinder.find_spec(name, path) if name in _CHANGED else None
        if spec and spec.origin:
            spec.loader = _ChangedLoader(name, spec.origin)
        return spec


class _OldModule(ModuleType):
    """Passes every question and assignment on to the module that has taken its place."""

    def __getattr__(self, name: str) -> Any:
        new = importlib.import_module(MOVED[self.__name__])
        if name == "__all__":
            renamed = [old.partition(":")[2] for old in RENAMED if old.startswith(f"{self.__name__}:")]
            return [*(public for public in vars(new) if not public.startswith("_")), *renamed]
        if f"{self.__name__}.{name}" in MOVED:
            return importlib.import_module(f"{self.__name__}.{name}")
        if f"{self.__name__}:{name}" in RENAMED or name == "__path__":
            return _renamed(self.__name__, name)
        return getattr(new, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") or isinstance(value, _OldModule):
            super().__setattr__(name, value)
        else:
            setattr(importlib.import_module(MOVED[self.__name__]), name, value)


class _MovedLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        module.__class__ = _OldModule

    def get_code(self, fullname: str) -> CodeType:
        """For `python -m`."""
        return compile(
            f"import runpy; runpy.run_module({MOVED[fullname]!r}, run_name='__main__')", "", "exec"
        )


class _ChangedLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module).setdefault("__getattr__", partial(_renamed, self.name))
        for old, new in RENAMED_MEMBERS.items():
            if old.startswith(f"{self.name}:"):
                owner, member = old.partition(":")[2].split(".")
                _forward(getattr(module, owner), member, new)
        if self.name in EXTENDED:
            importlib.import_module(EXTENDED[self.name])


def _renamed(module: str, name: str) -> Any:
    if f"{module}:{name}" not in RENAMED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    new_module, new_name = RENAMED[f"{module}:{name}"].split(":")
    return getattr(importlib.import_module(new_module), new_name)


def _forward(owner: type, old: str, new: str) -> None:
    """`new` is a method, an attribute, or an attribute's attribute."""
    *way, last = new.split(".")
    forwarded = property(
        lambda self: reduce(getattr, [*way, last], self),
        lambda self, value: setattr(reduce(getattr, way, self), last, value),
    )
    setattr(owner, old, getattr(owner, new) if callable(getattr(owner, new, None)) else forwarded)
