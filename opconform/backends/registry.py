"""From a backend's name or file to its declaration, its download and its start. Only `start` loads NumPy."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, get_args

from opconform.backends.declaration import EMULATE, Declaration, Option
from opconform.backends.downloads.machine import for_machine
from opconform.backends.names import BINDING_SUFFIXES, BUILT_IN, Installed, backend_name, installed, is_file
from opconform.backends.protocol import Backend, RouteKind, Setup, UnavailableError
from opconform.spec.errors import UsageError

if TYPE_CHECKING:
    from opconform.spec.library import SpecLibrary


class BrokenPackageError(UnavailableError, UsageError):
    """An installed backend is wrongly made, or its code raised."""


def declared(source: str) -> Declaration:
    """It is empty for a file, and for an entry point that names no module."""
    if source in BUILT_IN:
        return importlib.import_module(f"opconform.backends.{source}.declaration").DECLARATION
    if not (claim := _claim(source)) or claim.entry.attr:
        return Declaration()
    with _blaming(claim):
        declaration = claim.entry.load().DECLARATION
        if not (isinstance(declaration, Declaration) and declaration.start):
            raise TypeError("DECLARATION must be a Declaration with a start")
        if strays := [each.key for each in declaration.options if not each.key.startswith(f"{source}-")]:
            raise ValueError(f"the option '{strays[0]}' must start with '{source}-'")
    return declaration


def default_backends(emulated: bool = False) -> list[str]:
    names = (name for name in BUILT_IN if not (emulated and declared(name).not_emulated))
    ranked = ((declared(name).default_rank, name) for name in names)
    return [name for rank, name in sorted(each for each in ranked if each[0] is not None)]


def built_in_options() -> list[Option]:
    return [EMULATE, *(option for name in BUILT_IN for option in declared(name).options)]


def installed_options(word: str) -> tuple[Option, ...]:
    """Those of the installed backend whose name starts a flag, key or keyword. It imports no other."""

    def plain(text: str) -> str:
        return text.lower().replace("_", "-")

    names = (each.entry.name for each in installed() if not (each.ignored_because or each.entry.attr))
    owners = [name for name in names if plain(word).startswith(f"{plain(name)}-")]
    return declared(max(owners, key=len)).options if owners else ()


def fetch(source: str, setup: Setup) -> None:
    """Download what the backend needs, unless it is cached, given or forbidden."""
    if setup.emulated:
        emulated_python(source, setup.offline)
    if function := declared(source).fetch:
        with _blaming(_claim(source)), for_machine(setup.get(EMULATE) if setup.emulated else None):
            resolve_name(function)(setup)


def emulated_python(source: str, offline: bool) -> Path:
    """The script that runs an aarch64 Python which has what the backend needs."""
    from opconform.backends.emulation.environment import python_for

    if reason := declared(source).not_emulated:
        raise UnavailableError(f"--emulate cannot run {source}, since {reason}. Check it on an ARM machine.")
    return python_for(source, offline)


def start(source: str, setup: Setup, library: "SpecLibrary") -> Backend:
    """Load a library into this process, which should be a worker."""
    if is_file(source):
        return _from_file(Path(source), library)
    declaration, claim = declared(backend_name(source)), _claim(source)
    with _blaming(claim):
        if claim and claim.entry.attr:
            made = claim.entry.load()
        elif isinstance(made := resolve_name(declaration.start)(replace(setup, offline=True)), Backend):
            made = _without_replaced(made, library)
        if callable(made):
            made = made(library)
    if isinstance(made, Path) and is_file(str(made)) and made.is_file():
        made = _from_file(made, library)
    if not isinstance(made, Backend):
        raise BrokenPackageError(
            f"{claim or source} must give a Backend, or the Path of a .py or .yaml file: {made!r}"
        )
    # Results from other values of these are of another build. The files of a path are hashed instead.
    texts = {each.key: text for each in declaration.options if not each.files and (text := setup.get(each))}
    details = {**texts, **made.details, **({"package": claim.distribution} if claim else {})}
    reached = {(route.op, route.kind) for route in made.routes}
    lacks = {place: reason for place, reason in made.lacks.items() if place not in reached}
    pinned = made.pinned and declaration.known is not None
    return replace(made, name=source, details=details, lacks=lacks, pinned=pinned)


def _without_replaced(backend: Backend, library: "SpecLibrary") -> Backend:
    """An adapter that saw no specs is written for the shipped ops, not for a user's op of the same name."""
    reason = "the adapter is written for the shipped op of this name"
    replaced = {(op, kind): reason for op in library.replaced for kind in get_args(RouteKind)}
    routes = tuple(route for route in backend.routes if route.op not in library.replaced)
    graph_routes = tuple(
        replace(route, ops=tuple(op for op in route.ops if op not in library.replaced))
        for route in backend.graph_routes
    )
    return replace(backend, routes=routes, graph_routes=graph_routes, lacks={**backend.lacks, **replaced})


def _from_file(path: Path, library: "SpecLibrary") -> Backend:
    kind = "bindings" if path.suffix.lower() in BINDING_SUFFIXES else "python_file"
    return importlib.import_module(f"opconform.backends.{kind}").start(path, library)


def _claim(source: str) -> Installed | None:
    """The entry point of an installed backend."""
    if source in BUILT_IN or is_file(source):
        return None
    claims = [each for each in installed() if each.entry.name == source and not each.ignored_because]
    if len(claims) > 1:
        both = " and ".join(sorted(each.distribution for each in claims))
        raise BrokenPackageError(f"{both} each install a backend named '{source}': uninstall one of them")
    return claims[0] if claims else None


@contextmanager
def _blaming(claim: Installed | None) -> Iterator[None]:
    """What an installed backend's code raises is that package's fault, and needs no traceback of ours."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if claim is None or isinstance(error, UnavailableError | UsageError):
            raise
        raise BrokenPackageError(f"{claim} failed: {type(error).__name__}: {error}") from None
