"""Lists the public names of a checkout, with their signatures.

    python tests/released/record.py CHECKOUT > tests/released/COMMIT.txt

A line is `module:name`, then `(parameters)` for what can be called. A parameter with a default ends in `=`.
"""

import ast
import importlib
import inspect
import os
import sys
from pathlib import Path


def parameters(thing):
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else None)
        for p in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=None", "=")


def defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from ((n.id, node) for t in targets for n in ast.walk(t) if isinstance(n, ast.Name))


def set_on_self(node):
    return {
        n.attr
        for n in ast.walk(node)
        if isinstance(n, ast.Attribute)
        and isinstance(n.ctx, ast.Store)
        and getattr(n.value, "id", "") == "self"
    }


def lines_of(module, tree):
    for name, node in (dict.fromkeys(getattr(module, "__all__", ())) | dict(defined_in(tree.body))).items():
        if name.startswith("_"):
            continue
        thing = getattr(module, name)
        called = inspect.isroutine(thing) or isinstance(node, ast.ClassDef) or hasattr(thing, "__wrapped__")
        yield f"{module.__name__}:{name}{parameters(thing) if called else ''}"
        if isinstance(node, ast.ClassDef):
            for member, part in (
                dict.fromkeys(sorted(set_on_self(node))) | dict(defined_in(node.body))
            ).items():
                if not member.startswith("_"):
                    method = isinstance(part, ast.FunctionDef) and callable(getattr(thing, member))
                    signature = parameters(getattr(thing, member)) if method else ""
                    yield f"{module.__name__}:{name}.{member}{signature}"


def main(checkout):
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    sys.path.insert(0, str(checkout))
    for file in sorted([*checkout.glob("hardware/**/*.py"), *checkout.glob("kiosk/**/*.py")]):
        parts = [part for part in file.relative_to(checkout).with_suffix("").parts if part != "__init__"]
        if not any(part.startswith("_") for part in parts):
            module = importlib.import_module(".".join(parts))
            print(module.__name__, *lines_of(module, ast.parse(file.read_text("utf-8"))), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
