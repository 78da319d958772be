"""Prints, as JSON lines, what jedi resolves each call in a folder to."""

import ast
import json
import sys
from pathlib import Path

import jedi

ROOT = Path(sys.argv[1]).resolve()
PROJECT = jedi.Project(ROOT)


def is_inside(name):
    return name.module_path is not None and ROOT in name.module_path.parents


def position_of(name):
    return {"file": name.module_path.relative_to(ROOT).as_posix(), "line": name.line}


def is_callable(name):
    return name.type in ("function", "class") and name.name != "<lambda>"


def site_of(script, file, lines, call):
    callee = call.func
    site = {"file": file, "line": callee.end_lineno, "start": call.lineno}
    name = getattr(callee, "attr", None) or getattr(callee, "id", None)
    if name is None:
        return {**site, "name": "", "targets": [], "external": False}

    # The syntax tree counts bytes, and jedi counts characters.
    column = len(lines[callee.end_lineno - 1][: callee.end_col_offset].decode()) - 1
    try:
        named = script.goto(callee.end_lineno, column, follow_imports=True)
        # A variable says little, but jedi may know what it holds.
        found = named if all(map(is_callable, named)) else script.infer(callee.end_lineno, column)
    except Exception:
        named = found = []
    callables = [each for each in found if is_callable(each)]
    holders = [each for each in named if is_inside(each) and each.column == 0]
    return {
        **site,
        "name": name,
        "targets": [position_of(each) for each in callables if is_inside(each)],
        "holders": [position_of(each) for each in holders] if callables else [],
        "external": bool(callables) and not any(map(is_inside, callables)),
    }


for path in sorted(ROOT.rglob("*.py")):
    source = path.read_bytes()
    script = jedi.Script(path=path, project=PROJECT)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            file = path.relative_to(ROOT).as_posix()
            print(json.dumps(site_of(script, file, source.splitlines(), node)))
