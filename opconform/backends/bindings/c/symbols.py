"""Open a user's shared library, and say what is wrong when it or a symbol is missing."""

import ctypes
import os
import re
from difflib import get_close_matches
from pathlib import Path

from opconform.backends.bindings.c import loader_path
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode

SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".h", ".o", ".a")
# As in a program linked to it, the library's calls to its own `select` or `gamma` must not go to the C
# library's. A preloaded sanitizer or allocator needs the usual order.
OWN_SYMBOLS_FIRST = 0 if os.environ.get("LD_PRELOAD") else getattr(os, "RTLD_DEEPBIND", 0)


class _SymbolInfo(ctypes.Structure):
    _fields_ = (
        ("file", ctypes.c_char_p),
        ("base", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
    )


def owner_of(address: int) -> tuple[str, str]:
    """The file that holds an address, and the name that it exports it by."""
    info = _SymbolInfo()
    ctypes.CDLL(None).dladdr(ctypes.c_void_p(address), ctypes.byref(info))
    return os.fsdecode(info.file or b""), os.fsdecode(info.name or b"")


def library_path(node: YamlNode) -> Path:
    """Beside the binding; or, for a name with no folder that is not there, where the loader would find it."""
    # os.path's functions, unlike Path's, never raise on a strange name.
    path = (node.where.path.parent / os.path.expanduser(node.text().replace("\0", ""))).absolute()  # noqa: PTH111
    if path.suffix.lower() in SOURCE_SUFFIXES:
        raise node.error(f"'{node.text()}' is not a shared library: build one with `cc -shared -fPIC`")
    is_bare = "/" not in node.text() and node.text().isprintable()
    if not os.path.isfile(path):  # noqa: PTH113
        if is_bare and (installed := loader_path.find(node.text())):
            return installed
        beside = os.path.isdir(path.parent)  # noqa: PTH112
        names = (
            [file.name for kind in ("*.so*", "*.dylib") for file in path.parent.glob(kind)] if beside else []
        )
        hint = suggestion(path.name, sorted(names))
        if is_bare and "did you mean" not in hint and (versions := loader_path.versions_of(node.text())):
            hint = f"; did you mean '{versions[0]}'?"
        hint = hint or f"; {'install or ' * is_bare}build it first (a path is relative to this file)"
        where = f"on the loader's path, or at {path}" if is_bare else path
        raise node.error(f"there is no library {where}{hint}")
    return path


def load(path: Path, node: YamlNode) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(path), ctypes.DEFAULT_MODE | OWN_SYMBOLS_FIRST)
    except OSError as error:
        raise node.error(f"cannot load the library: {error}") from None


def _address(library: ctypes.CDLL, symbol: str) -> int | None:
    """Not `library[symbol]`, which crashes Python 3.11 on a version's name, such as GLIBC_PRIVATE."""
    dlsym = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)(("dlsym", ctypes.CDLL(None)))
    return dlsym(library._handle, symbol.encode(errors="replace"))


def _exports(library: ctypes.CDLL, path: Path, symbol: str) -> bool:
    """A search goes on into the C library, whose `tanh` or `round` must not stand in for the user's."""
    address = _address(library, symbol)
    if address is None:
        return False
    return address != _address(ctypes.CDLL(None), symbol) or path.samefile(owner_of(address)[0] or "/")


def require_symbol(library: ctypes.CDLL, path: Path, symbol: str, node: YamlNode) -> None:
    if _exports(library, path, symbol):
        return
    names = {name.decode() for name in re.findall(rb"\0([A-Za-z_]\w+)(?=\0)", path.read_bytes())}
    exported = {name.lower(): name for name in sorted(names) if _exports(library, path, name)}
    if any(name.startswith("_Z") and f"{len(symbol)}{symbol}" in name for name in names):
        hint = '; it has a C++ function of that name, which needs extern "C"'
    elif (address := _address(library, symbol)) and owner_of(address)[0]:
        hint = f"; it is in {Path(owner_of(address)[0]).name}"
    elif symbol not in names and (close := get_close_matches(symbol.lower(), exported, n=1)):
        hint = f"; did you mean '{exported[close[0]]}'?"
    else:
        hint = "; is it static or hidden, or is the library out of date?"
    raise node.error(f"{path.name} does not export '{symbol}'{hint}")
