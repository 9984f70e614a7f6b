"""The files that decide what a worker does, and their hashes, to compare between machines or times."""

import hashlib
import os
import platform
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.machinery import PathFinder
from importlib.metadata import version
from importlib.util import find_spec
from modulefinder import ModuleFinder
from pathlib import Path

from opconform.backends.declaration import EMULATE
from opconform.backends.names import BINDING_SUFFIXES, is_file
from opconform.backends.protocol import Setup
from opconform.backends.registry import declared
from opconform.spec.errors import UsageError
from opconform.spec.files import shipped_folder, spec_files
from opconform.spec.yaml_nodes import read_yaml
from opconform.workers.messages import Launch

MISSING = "missing"
HASH_DIGITS = 16
PACKAGE = Path(__file__).resolve().parents[1]


def anchored(launch: Launch) -> Launch:
    """With absolute paths, since a Dask worker has a working folder of its own."""
    # Only the backend's own options go along, so that no other backend's declaration is needed.
    options = {
        option.key: option.starts_at(Path.cwd(), value) if option.files else value
        for option in (*declared(launch.source).options, EMULATE)
        if (value := launch.setup.get(option)) is not None
    }
    return replace(
        launch,
        source=str(Path(launch.source).absolute()) if is_file(launch.source) else launch.source,
        setup=Setup.of(options, launch.setup.offline),
        # File by file, so that another machine's folder cannot add a spec.
        specs=tuple(file.absolute() for path in launch.specs for file in spec_files(path)),
        references=tuple(str(Path(r).absolute()) if _is_python(r) else r for r in launch.references),
    )


def named_files(launch: Launch) -> tuple[list[str], list[str]]:
    """The paths and the modules that an anchored launch reads."""
    source, paths = Path(launch.source), [*launch.specs, *launch.files]
    for file in filter(_is_python, (launch.source, *launch.references)):
        paths += _with_neighbours(file)
    if source.suffix.lower() in BINDING_SUFFIXES:
        paths += [source, *_bound_code(source)]
    for option in declared(launch.source).options:
        if option.files and (value := launch.setup.get(option)):
            paths += sorted(filter(os.path.isfile, option.files(value)))
    return list(map(str, paths)), [name for name in launch.references if not _is_python(name)]


def fingerprints_of(paths: Sequence[str], modules: Sequence[str]) -> dict[str, str]:
    """By what to call each in a message. The client draws cases too, so the versions that draw them count."""
    return {
        "opconform": own_hash(),
        "Python": ".".join(platform.python_version_tuple()[:2]),
        **{name: version(name) for name in ("numpy", "ml_dtypes")},
        **file_hashes(paths),
        **{f"the module {name}": _module_hash(name) for name in modules},
    }


def file_hashes(paths: Iterable[str]) -> dict[str, str]:
    return {path: _hash_of(Path(path)) for path in paths}


def hashes_of(launch: Launch) -> dict[str, str]:
    """Of the files that it reads, by their absolute paths."""
    return file_hashes(named_files(anchored(launch))[0])


def hash_of_files(launch: Launch) -> str:
    """One for all the files and modules that it reads, wherever they lie."""
    paths, modules = named_files(anchored(launch))
    hashes = sorted([*file_hashes(paths).values(), *map(_module_hash, modules)])
    return hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:HASH_DIGITS]


def own_hash() -> str:
    """The same for a checkout as for the wheel that is built from it."""
    specs = _own_files(shipped_folder(), (".yaml",))
    code = _own_files(PACKAGE, (".py", ".yaml", ".json")) - specs
    whole = hashlib.sha256()
    for path in (*sorted(code), *sorted(specs)):
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            whole.update(hashlib.sha256(file.readall()).digest())
    return whole.hexdigest()[:HASH_DIGITS]


def _own_files(folder: Path, suffixes: tuple[str, ...]) -> set[str]:
    """As text: every run lists over a thousand, and making a `Path` of each takes longer than reading it."""
    return {
        f"{parent}/{name}"
        for parent, _, names in os.walk(folder)
        for name in names
        if name.endswith(suffixes)
    }


def _is_python(source: str) -> bool:
    return source.lower().endswith(".py")


def _with_neighbours(file: str) -> list[Path]:
    """With the modules that it imports from its own folder."""
    finder = ModuleFinder([str(Path(file).resolve().parent)])
    # Loading the file will say what is wrong with it. The finder cannot enter a namespace package.
    with suppress(SyntaxError, ValueError, OSError, ImportError, AttributeError):
        finder.run_script(file)
    found = {vars(module)["__file__"] for module in finder.modules.values()} - {None, file}
    return [Path(file), *map(Path, sorted(found))]


def _bound_code(binding: Path) -> list[Path]:
    """Its shared library, or its class path."""
    from opconform.backends.bindings.c.symbols import library_path
    from opconform.backends.bindings.java.class_path import read_class_path

    # Starting the backend will say what is wrong with it.
    with suppress(UsageError):
        entries = read_yaml(binding).entries()
        if "library" in entries:
            return [library_path(entries["library"])]
        if "classpath" in entries:
            return list(read_class_path(entries["classpath"]))
    return []


def _module_hash(name: str) -> str:
    """It imports nothing, not even the packages around the module."""
    first, *inner = name.split(".")
    spec = find_spec(first)
    for part in inner:
        spec = spec and PathFinder.find_spec(part, list(spec.submodule_search_locations or ()))
    return _hash_of(Path(spec.origin)) if spec and spec.origin else MISSING


def _hash_of(path: Path) -> str:
    if not os.access(path, os.R_OK):
        return MISSING
    return _hash(sorted(path.rglob("*.class")) if path.is_dir() else [path])


def _hash(files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:HASH_DIGITS]
