"""Starting a backend by its name or its file."""

import importlib
from dataclasses import replace
from pathlib import Path

from opconform.backends.names import (
    BINDING_SUFFIXES,
    BUILT_IN,
    DEFAULT_BACKENDS,
    backend_name,
    installed,
    is_file,
)
from opconform.backends.protocol import Backend, RouteKind, Setup, UnavailableError
from opconform.spec.errors import UsageError
from opconform.spec.library import Library

__all__ = ["DEFAULT_BACKENDS", "backend_name", "fetch", "start"]


def fetch(source: str, setup: Setup) -> None:
    """Download what the backend needs, unless it is cached, given or forbidden."""
    # Imported here, so that no other backend's worker pays for the HTTP client.
    if source == "nnacl":
        from opconform.backends.nnacl.download import nnacl_library

        nnacl_library(setup)
    elif source == "nd4j":
        from opconform.backends.nd4j.download import nd4j_jars

        nd4j_jars(setup)


def start(source: str, setup: Setup, library: Library) -> Backend:
    """Load a library into this process, which should be a worker."""
    if source in BUILT_IN:
        adapter = importlib.import_module(f"opconform.backends.{source}.adapter")
        return _without_replaced(adapter.start(replace(setup, offline=True)), library)
    return _from_file(Path(source), library) if is_file(source) else _from_entry_point(source, library)


def _without_replaced(backend: Backend, library: Library) -> Backend:
    """A built-in adapter's routes are written for the shipped ops, not for a user's op of the same name."""
    kinds: tuple[RouteKind, ...] = ("forward", "gradient", "infer")
    reason = "the adapter is written for the shipped op of this name"
    return replace(
        backend,
        routes=tuple(route for route in backend.routes if route.op not in library.replaced),
        lacks={**backend.lacks, **{(op, kind): reason for op in library.replaced for kind in kinds}},
    )


def _from_file(path: Path, library: Library) -> Backend:
    kind = "bindings" if path.suffix.lower() in BINDING_SUFFIXES else "python_file"
    return importlib.import_module(f"opconform.backends.{kind}").start(path, library)


def _from_entry_point(name: str, library: Library) -> Backend:
    claims = [each for each in installed() if each.entry.name == backend_name(name)]
    if len(claims) > 1:
        both = " and ".join(sorted(each.distribution for each in claims))
        raise UnavailableError(f"{both} each install a backend named '{name}': uninstall one of them")
    (claim,) = claims
    origin = f"the entry point '{claim.entry.value}' of {claim.distribution}"
    try:
        target = claim.entry.load()
        made = target(library) if callable(target) else target
    except (UnavailableError, UsageError):
        raise
    except (Exception, SystemExit) as error:
        raise UnavailableError(f"{origin} failed: {type(error).__name__}: {error}") from None
    if isinstance(made, Path) and is_file(str(made)) and made.is_file():
        made = _from_file(made, library)
    if not isinstance(made, Backend):
        raise UnavailableError(f"{origin} must give a Backend, or the Path of a .py or .yaml file: {made!r}")
    return replace(made, name=name, pinned=False, details={**made.details, "package": claim.distribution})
