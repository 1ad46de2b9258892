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
        if name == "__all__":
            return _public_names(self.__name__)
        if name == "__path__":
            raise AttributeError(name)
        if f"{self.__name__}.{name}" in MOVED:
            return importlib.import_module(f"{self.__name__}.{name}")
        return getattr(*_place_of(self.__name__, name))

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") or isinstance(value, _OldModule):
            super().__setattr__(name, value)
        else:
            setattr(*_place_of(self.__name__, name), value)

    def __delattr__(self, name: str) -> None:
        delattr(*_place_of(self.__name__, name))

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Tools that patch a module look here to see what they have to put back afterwards."""
        today = vars(importlib.import_module(MOVED[self.__name__]))
        names = (name for name in (*today, *_public_names(self.__name__)) if not name.startswith("__"))
        return {name: getattr(self, name) for name in names} | super().__dict__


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
    if name == "__all__":
        return _public_names(module)
    if f"{module}:{name}" not in RENAMED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return getattr(*_place_of(module, name))


def _place_of(module: str, name: str) -> tuple[ModuleType, str]:
    """Today's module and name for an old name."""
    new_module, _, new_name = (RENAMED.get(f"{module}:{name}") or f"{MOVED[module]}:{name}").partition(":")
    return importlib.import_module(new_module), new_name


def _public_names(module: str) -> list[str]:
    """What `from module import *` gives."""
    today = vars(importlib.import_module(MOVED.get(module, module)))
    renamed = [old.partition(":")[2] for old in RENAMED if old.startswith(f"{module}:")]
    return [*(name for name in today if not name.startswith("_")), *renamed]


def _forward(owner: type, old: str, new: str) -> None:
    """`new` is a method, an attribute, or an attribute's attribute."""
    *way, last = new.split(".")
    forwarded = property(
        lambda self: reduce(getattr, [*way, last], self),
        lambda self, value: setattr(reduce(getattr, way, self), last, value),
    )
    setattr(owner, old, getattr(owner, new) if callable(getattr(owner, new, None)) else forwarded)
