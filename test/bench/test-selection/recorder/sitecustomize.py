"""Records the functions that each test file runs, under unittest or pytest. Needs Python 3.12."""

import atexit
import json
import os
import sys
import unittest

ROOT = os.getcwd() + os.sep
TOOL = 4
ran = {}
current = None


def enter(path):
    global current
    current = path and ran.setdefault(os.path.relpath(path, ROOT), set())
    sys.monitoring.restart_events()


def started(code, offset):
    if current is not None and code.co_filename.startswith(ROOT):
        current.add((code.co_filename[len(ROOT) :], code.co_firstlineno, code.co_name))
    return sys.monitoring.DISABLE


def run_case(case, *args, call=unittest.TestCase.__call__, **options):
    enter(sys.modules[type(case).__module__].__file__)
    try:
        return call(case, *args, **options)
    finally:
        enter(None)


def pytest_runtest_protocol(item):
    enter(str(item.path))


def pytest_runtest_logfinish():
    enter(None)


@atexit.register
def save():
    if ran:
        with open(os.path.join(os.environ["CAIRN_COVERAGE"], f"{os.getpid()}.json"), "w") as file:
            json.dump({path: sorted(functions) for path, functions in ran.items()}, file)


os.environ["PYTEST_PLUGINS"] = "sitecustomize"
unittest.TestCase.__call__ = run_case
sys.monitoring.use_tool_id(TOOL, "cairn")
sys.monitoring.register_callback(TOOL, sys.monitoring.events.PY_START, started)
sys.monitoring.set_events(TOOL, sys.monitoring.events.PY_START)
