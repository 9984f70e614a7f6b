"""A table that is split into one module for each family of ops."""

import importlib
import pkgutil
from types import ModuleType


def families(package: str) -> list[ModuleType]:
    """The modules of a package, by name."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found]
