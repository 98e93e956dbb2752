"""Lists what a release offers to programs. To freeze a new release's list, run from the root:

python -m tests.legacy.api > tests/frozen/api/N.json
"""

import ast
import dataclasses
import inspect
import json
from enum import Enum
from importlib import import_module
from logging import Logger
from pathlib import Path
from typing import TypeVar

import companion

# The insides of these may change freely. Release 1.0 kept its menus in `table.menus`.
FREE = ("ui.", "cli.", "menus.", "table.menus.", "games.", "legacy.")
# These are the training command, and need PyTorch.
FREE += tuple(f"vision.training.{name}" for name in ("__main__", "feed", "losses", "muon"))


def modules():
    root = Path(companion.__file__).parent
    for file in sorted(root.rglob("*.py")):
        inner = ".".join(file.relative_to(root).with_suffix("").parts)
        name = f"companion.{inner}".removesuffix(".__init__")
        # A game's folder is its own, but for the GAME at its top.
        offered = inner.startswith("games.") and inner.count(".") < 3 and file.stem == "__init__"
        if (offered or not inner.startswith(FREE)) and "._" not in name:
            yield name, ast.parse(file.read_bytes())


def defined(body):
    """The public names that these statements define, as against import."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
        else:
            names = []
        yield from ((name, node) for name in names if not name.startswith("_"))


def set_on_self(node):
    stored = (n for n in ast.walk(node) if isinstance(n, ast.Attribute))
    own = (n for n in stored if isinstance(n.ctx, ast.Store) and ast.unparse(n.value) == "self")
    return {n.attr for n in own if not n.attr.startswith("_")}


def parameters(function):
    """As in a `def`, without annotations and with every default written as an ellipsis."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=0", "=...")


def of_class(name, kind, node):
    built_here = inspect.isfunction(kind.__init__) and not getattr(kind, "_is_protocol", False)
    yield name, parameters(kind) if built_here and not issubclass(kind, Enum) else None
    for attribute in sorted({*dict(defined(node.body)), *set_on_self(node)}):
        value = getattr(kind, attribute, None)
        is_field = dataclasses.is_dataclass(kind) and attribute in kind.__dataclass_fields__
        is_method = inspect.isroutine(value) and callable(value) and not is_field
        yield f"{name}.{attribute}", parameters(value) if is_method else None


def listing():
    found = {}
    for module_name, tree in modules():
        module = import_module(module_name)
        names = found[module_name] = dict.fromkeys(getattr(module, "__all__", ()))
        for name, node in defined(tree.body):
            if isinstance(node, ast.ClassDef):
                names.update(of_class(name, getattr(module, name), node))
            elif not isinstance(getattr(module, name), Logger | TypeVar):
                is_function = isinstance(node, ast.FunctionDef)
                names[name] = parameters(getattr(module, name)) if is_function else None
    return found


if __name__ == "__main__":
    print(json.dumps(listing(), indent=1))
