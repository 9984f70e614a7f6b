"""A user's compiled kernels as a backend, described by a YAML file.

`outline` reads the file, `recipe` joins a route to its op's spec, and `program` turns that and a case into
plain calls. None of them knows a language: each language's package carries out a program.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opconform.backends.protocol import Backend
    from opconform.spec.library import SpecLibrary
    from opconform.spec.yaml_nodes import YamlNode

# By the key that names a binding's code, the module with that language's `check` and `start`.
LANGUAGES = {
    "library": "opconform.backends.bindings.c.adapter",
    "classpath": "opconform.backends.bindings.java.adapter",
}


def start(path: Path, library: "SpecLibrary") -> "Backend":
    """Load the kernels into this process, which should be a worker."""
    language, root = _open(path)
    return language.start(root, library)


def check(path: Path, library: "SpecLibrary") -> None:
    """Raise a UsageError for any mistake that shows without loading the kernels."""
    language, root = _open(path)
    language.check(root, library)


def _open(path: Path) -> "tuple[Any, YamlNode]":
    from opconform.backends.bindings.outline import language_key
    from opconform.spec.yaml_nodes import read_yaml

    root = read_yaml(path)
    return importlib.import_module(LANGUAGES[language_key(root, LANGUAGES)]), root
