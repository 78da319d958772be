"""Prints, as JSON lines, what libclang resolves each call in a folder of C++ to."""

import ctypes
import json
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from clang import cindex
from clang.cindex import CursorKind as Kind

ROOT = Path(sys.argv[1]).resolve()
ARGUMENTS = ["-xc++", "-std=c++20", "-w", "-ferror-limit=0", f"-I{ROOT}", f"-I{ROOT / 'include'}"]
FUNCTIONS = (Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.FUNCTION_TEMPLATE, Kind.CONVERSION_FUNCTION)
NAMES = (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR)
WORD = re.compile(rb"\w*")

# Keyed by a function's USR, which is the same in every unit.
definitions = defaultdict(set)
# For a file, a line and a name: the callees, each with whether an edge to it is owed.
calls = defaultdict(set)
seen = set()


@cache
def source_of(path):
    """The relative path and the text of a file, if it is inside the folder."""
    path = Path(path).resolve()
    return (path.relative_to(ROOT).as_posix(), path.read_bytes()) if ROOT in path.parents else None


def place_of(cursor):
    """File, line and the word there. Unlike `cursor.location`, it looks into a macro's arguments."""
    handle, line, offset = cindex.c_object_p(), ctypes.c_uint(), ctypes.c_uint()
    cindex.conf.lib.clang_getFileLocation(
        cursor.location, ctypes.byref(handle), ctypes.byref(line), None, ctypes.byref(offset)
    )
    source = source_of(cindex.File(handle).name) if handle else None
    return source and (source[0], line.value, WORD.match(source[1], offset.value)[0].decode())


def name_of(cursor):
    return cursor.spelling.split("<")[0] if not cursor.spelling.startswith("operator") else cursor.spelling


def written(function):
    """The template from which a function was made. A specialisation is written in its own place."""
    template = cindex.conf.lib.clang_getSpecializedCursorTemplate(function)
    is_made = template is not None and function.location in (template.location, definition_place(template))
    return written(template) if is_made else function


def key_of(function):
    """Templates that differ only in their conditions share a USR."""
    return place_of(function.canonical) if function.kind == Kind.FUNCTION_TEMPLATE else function.get_usr()


def definition_place(function):
    definition = function.get_definition()
    return definition and definition.location


def note_call(call):
    callee = call.referenced
    if callee is None or callee.kind not in FUNCTIONS:
        return
    name = name_of(callee)
    named = next((each for each in call.walk_preorder() if each.kind in NAMES), None)
    is_named = callee.kind != Kind.CONSTRUCTOR and named is not None and name_of(named) == name
    site = place_of(named if is_named else call)
    function = written(callee)
    place = place_of(function.canonical)
    if place and (place[2] not in (name, "operator") or name.startswith("__builtin")):
        return  # A macro, a lambda or the compiler wrote it.
    target = place and (key_of(function), place)
    # Operators, conversions, copies and what a macro's body calls are right, but none is owed.
    is_copy = callee.kind == Kind.CONSTRUCTOR and (callee.is_copy_constructor() or callee.is_move_constructor())
    if site and (target or site[2] == name):
        calls[site[0], site[1], name].add((target, site[2] == name and not is_copy))


def visit(cursor):
    kind = cursor.kind
    if kind == Kind.CALL_EXPR:
        note_call(cursor)
    elif kind in FUNCTIONS and cursor.is_definition():
        place = place_of(cursor)
        definitions[key_of(cursor)].add(place)
        if (place, cursor.location.offset) in seen:
            return
        seen.add((place, cursor.location.offset))
    for child in cursor.get_children():
        visit(child)


def read_unit(path):
    unit = cindex.Index.create().parse(str(path), ARGUMENTS)
    for cursor in unit.cursor.get_children():
        if cursor.location.file and source_of(cursor.location.file.name):
            visit(cursor)
    return {Path(each.include.name).resolve() for each in unit.get_includes()}


def positions(callees):
    places = {place for key, declared in filter(None, callees) for place in definitions.get(key, [declared])}
    return [{"file": file, "line": line} for file, line, _ in filter(None, places)]


cindex.conf.lib.clang_getFileLocation.argtypes = [cindex.SourceLocation] + [ctypes.c_void_p] * 4
sys.setrecursionlimit(10_000)
sources = sorted(path for path in ROOT.rglob("*") if re.search(r"\.(cc|cpp|cxx)$", path.name))
headers = sorted(path for path in ROOT.rglob("*") if re.search(r"\.(h|hh|hpp)$", path.name))
included = set()
for path in sources + headers:
    if path not in included:
        included |= read_unit(path)

# A macro, a call that depends on a template's arguments and code that is turned off give no opinion.
for path in sources + headers:
    file, text = source_of(str(path))
    for line, code in enumerate(text.decode(errors="replace").split("\n"), 1):
        for name in re.findall(r"\b([A-Za-z_]\w*)\s*(?:<[^()]*>)?\s*[({]", code.split("//")[0]):
            calls.setdefault((file, line, name), set())

for (file, line, name), callees in calls.items():
    targets = positions(callee for callee, is_owed in callees if is_owed)
    holders = positions(callee for callee, is_owed in callees if not is_owed)
    external = any(callee is None for callee, _ in callees)
    site = {"file": file, "line": line, "name": name}
    print(json.dumps({**site, "targets": targets, "holders": holders, "external": external}))
