"""Every name of a release can still be imported, and called as it was. `record.py` writes the lists."""

import ast
import importlib
import inspect
import pickle
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from unittest import mock

import pytest

from kiosk._released.names import MOVED, RENAMED, RENAMED_MEMBERS
from tests.environment import PROJECT
from tests.released.record import defined_in, parameters, set_on_self

RELEASED = defaultdict(list)
for record in sorted(Path(__file__).parent.glob("*.txt")):
    for line in record.read_text("utf-8").splitlines():
        module, _, entry = line.partition(":")
        RELEASED[module] += [entry] if entry else []


def has_member(cls, name):
    """Also what only instances have."""
    for base in cls.__mro__[:-1]:
        if hasattr(base, name):
            return True
        if base.__module__.startswith(("kiosk", "hardware")):
            node = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0]
            if name in {*set_on_self(node), *dict(defined_in(node.body))}:
                return True
    return False


def split(signature):
    """The parameters that can be given by position, and the others."""
    names = [name for name in signature.strip("()").split(", ") if name and name != "/"]
    star = next((n for n, name in enumerate(names) if name.startswith("*")), len(names))
    return names[:star], [name for name in names[star:] if name != "*"]


def still_fits(old, new):
    """Whether every call that suited the old signature suits the new one."""
    (old_positional, old_named), (new_positional, new_named) = split(old), split(new)
    kept = zip(old_positional, new_positional, strict=False)
    added = [name for name in new_positional[len(old_positional) :] + new_named if name not in old_named]
    return (
        len(new_positional) >= len(old_positional)
        and all(now in (then, f"{then}=") for then, now in kept)
        and all({name, f"{name}="} & {*new_positional, *new_named} for name in old_named)
        and all(name.endswith("=") or name.startswith("*") for name in added)
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("(a, b=, *, c)", True),
        ("(a=, b=, d=, *, c=, e=)", True),
        ("(b=, a=, *, c)", False),
        ("(a, b, *, c)", False),
        ("(a, *, b=, c)", False),
        ("(a, b=)", False),
        ("(a, b=, *, c, d)", False),
    ],
)
def test_the_comparison_of_signatures(new, fits):
    assert still_fits("(a, b=, *, c)", new) == fits


def fault_of(module, entry):
    path, signature = re.fullmatch(r"([\w.]+)(.*)", entry).groups()
    name, _, member = path.partition(".")
    if not hasattr(module, name) or (member and not has_member(getattr(module, name), member)):
        return f"{path} is gone"
    thing = getattr(module, name)
    now = parameters(getattr(thing, member) if member else thing) if signature else ""
    return None if still_fits(signature, now) else f"{path}{signature} has become {now}"


@pytest.mark.parametrize("name", RELEASED)
def test_released_names_still_work(name):
    module = importlib.import_module(name)
    assert [fault for entry in RELEASED[name] if (fault := fault_of(module, entry))] == []


@pytest.mark.parametrize("name", RELEASED)
def test_released_names_come_with_a_star_and_can_be_unpickled_and_patched(name):
    starred = {}
    exec(f"from {name} import *", starred)
    for entry in (entry.partition("(")[0] for entry in RELEASED[name] if "." not in entry):
        with mock.patch(f"{name}.{entry}") as stand_in:
            assert getattr(sys.modules[name], entry) is stand_in
        assert pickle.loads(f"c{name}\n{entry}\n.".encode()) is starred[entry]


def test_a_patch_by_an_old_path_reaches_the_code_that_has_moved():
    from kiosk.framework import presses

    with mock.patch("kiosk.buttons.HOLD", 9), mock.patch("kiosk.buttons.Buttons", dict):
        assert (presses.HOLD, presses.Presses) == (9, dict)
    assert presses.HOLD < 9 and presses.Presses is not dict
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kiosk.buttons.HOLD", 9)
        patch.setattr("kiosk.buttons.Buttons", dict)
        assert (presses.HOLD, presses.Presses) == (9, dict)
    assert presses.HOLD < 9 and presses.Presses is not dict


def test_an_old_path_gives_the_same_objects_in_a_fresh_process():
    program = (
        "from kiosk.final.state import Final; from kiosk import paths; import kiosk.scenes.helper.menu;"
        "import kiosk.event.tournament.state as new; assert Final is new.Final and paths.ASSETS.is_dir();"
        "from kiosk.catalogue import load_games; assert load_games()[0].modes[1].boast"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=PROJECT)


def test_no_new_code_uses_an_old_path_or_name():
    """In the source, mypy also finds the old members of classes, since it cannot see them."""
    found = []
    old_members = [old.rpartition(".")[2] for old in RENAMED_MEMBERS if ":Context." in old]
    old_use = re.compile(rf"ctx\.({'|'.join({*old_members, 'worker'} - {'now'})})\b")
    for file in (
        file for folder in ("kiosk", "tests", "systemd") for file in (PROJECT / folder).rglob("*.py")
    ):
        if {"released", "_released"} & {*file.relative_to(PROJECT).parts}:
            continue
        found += [f"{file}: {name}" for name in old_use.findall(file.read_text("utf-8"))]
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                source = getattr(node, "module", None)
                for alias in node.names:
                    paths = {source, f"{source}.{alias.name}" if source else alias.name}
                    if paths & MOVED.keys() or f"{source}:{alias.name}" in RENAMED:
                        found.append(f"{file}:{node.lineno}")
    assert found == []
