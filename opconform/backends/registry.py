"""Backends by name."""

import importlib
from dataclasses import replace
from pathlib import Path

from opconform.backends import python_file
from opconform.backends.downloads.nd4j import nd4j_jars
from opconform.backends.downloads.nnacl import nnacl_library
from opconform.backends.protocol import Backend, Setup
from opconform.spec.errors import UsageError, suggestion
from opconform.spec.library import Library

DEFAULT_BACKENDS = ("mnn", "nnacl", "nd4j")
REGISTERED = (*DEFAULT_BACKENDS, "torch")


def backend_name(source: str) -> str:
    """`source` is a registered name, or the path of a Python file."""
    if source in REGISTERED:
        return source
    path = Path(source)
    if path.suffix.lower() != ".py":
        hint = suggestion(source, REGISTERED)
        raise UsageError(f"unknown backend '{source}'{hint} (the path of a .py file is a backend too)")
    if not path.is_file():
        raise UsageError(f"{source}: no such file")
    return path.stem


def fetch(source: str, setup: Setup) -> None:
    """Download what the backend needs, unless it is cached, given or forbidden."""
    if source == "nnacl":
        nnacl_library(setup)
    elif source == "nd4j":
        nd4j_jars(setup)


def start(source: str, setup: Setup, library: Library) -> Backend:
    """Load a library into this process, which should be a worker."""
    if source not in REGISTERED:
        return python_file.start(Path(source), library)
    adapter = importlib.import_module(f"opconform.backends.{source}.adapter")
    return adapter.start(replace(setup, offline=True))
