"""The pytest plugin. pytest loads this in every project, so all else is imported only when asked for."""

from argparse import BooleanOptionalAction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pytest

# Each is --opconform-KEY, and wins over the setting of that name.
FLAGS: dict[str, dict[str, Any]] = {
    "settings": {"metavar": "FILE", "help": "Read these settings."},
    "backend": {"action": "append", "metavar": "B", "help": "A backend's name or file. Repeatable."},
    "op": {"action": "append", "metavar": "GLOB", "help": "Only these ops. Repeatable."},
    "workload": {
        "action": "append",
        "metavar": "FILE",
        "help": "Run the calls of this file or model. Repeatable.",
    },
    "cases": {"type": int, "metavar": "N", "help": "Cases for each op, check and dtype."},
    "seed": {"type": int, "metavar": "S", "help": "Draw other cases."},
    "strict": {"action": BooleanOptionalAction, "help": "Also fail if a known fault no longer shows."},
}


def pytest_addoption(parser: "pytest.Parser") -> None:
    group = parser.getgroup("opconform", "conformance of tensor ops")
    group.addoption(
        "--opconform",
        action="store_true",
        help="Add a test for each backend, op and check. The options below imply it.",
    )
    for key, attributes in FLAGS.items():
        group.addoption(f"--opconform-{key}", default=None, **attributes)
    parser.addini(
        "opconform", "Add opconform's tests to a run of the whole project.", type="bool", default=False
    )


def pytest_configure(config: "pytest.Config") -> None:
    flags = {key: value for key in FLAGS if (value := config.getoption(f"opconform_{key}")) is not None}
    by_flag = bool(flags or config.getoption("opconform"))
    if by_flag or config.getini("opconform"):
        from opconform.pytest_plugin.calls import CallHooks
        from opconform.pytest_plugin.hooks import Hooks

        config.addinivalue_line("markers", "opconform: a check of one op on one backend")
        config.pluginmanager.register(Hooks(config, flags, by_flag), "opconform-hooks")
        config.pluginmanager.register(CallHooks(config), "opconform-calls")
