"""The spec library, with all the functions that its expressions may call."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import opconform.cases.drawings
import opconform.reference.primitives  # noqa: F401
from opconform.cases.drawing import DRAWINGS
from opconform.reference.python_functions import python_primitive
from opconform.reference.registry import HELPERS, PRIMITIVES
from opconform.reference.sizing import measured_outputs
from opconform.spec.files import spec_files
from opconform.spec.library import SpecLibrary
from opconform.spec.linking import Vocabulary
from opconform.spec.python_source import load_module


def open_library(own: Sequence[Path] = (), references: Sequence[str] = ()) -> SpecLibrary:
    """The shipped specs, and those in the user's files and folders.

    `references` are the Python files and modules that the user named. They are the only code that this runs.
    """
    files = [file for path in own for file in spec_files(path)]
    modules = {source: load_module(source) for source in dict.fromkeys(references)}
    python = partial(python_primitive, modules)
    return SpecLibrary(Vocabulary(PRIMITIVES, HELPERS, DRAWINGS, python, measured_outputs), files)
