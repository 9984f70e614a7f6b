"""A C binding as a backend."""

import hashlib
import mmap
from dataclasses import dataclass
from functools import partial

from opconform.backends.bindings.c import running, symbols
from opconform.backends.bindings.c.checking import check_types
from opconform.backends.bindings.c.declarations import CFunction, bind, read_prototype, read_types
from opconform.backends.bindings.c.reproducer import reproducer
from opconform.backends.bindings.c.standalone import Host
from opconform.backends.bindings.outline import Outline, one_or_more, read_outline
from opconform.backends.bindings.routes import Recipes, checked_recipes, lacks
from opconform.backends.native.guarded import Placement
from opconform.backends.protocol import Backend
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_nodes import YamlNode

KEYS = ("types", "setup", "alignment", "overread")


@dataclass(frozen=True)
class CBinding:
    outline: Outline
    recipes: Recipes
    placement: Placement
    # Functions to call once, before any kernel.
    setup: tuple[tuple[YamlNode, CFunction], ...]


def check(root: YamlNode, library: SpecLibrary) -> CBinding:
    outline = read_outline(root, library, ["library"], KEYS)
    fields = outline.fields
    parse = partial(read_prototype, read_types(fields.get("types")))
    recipes = checked_recipes(outline, library, parse)
    for route in outline.routes:
        check_types(recipes[route])
    setup = tuple((node, parse(node)) for node in (one_or_more(fields["setup"]) if "setup" in fields else ()))
    for node, function in setup:
        if function.parameters:
            raise node.error("a 'setup' function takes no parameters")
    for key in ("library", "version"):
        if key in fields and not fields[key].text():
            raise fields[key].error(f"'{key}' is empty")
    alignment, overread = _bytes(fields.get("alignment"), 1), _bytes(fields.get("overread"), 0)
    if alignment.bit_count() != 1:
        raise fields["alignment"].error(f"an alignment is a power of two, not {alignment}")
    # In steps of the widest element, so that no buffer loses its natural alignment.
    return CBinding(outline, recipes, Placement(alignment, overread + -overread % 8), setup)


def _bytes(node: YamlNode | None, default: int) -> int:
    if node is None:
        return default
    if not (node.text().isdecimal() and len(node.text()) < 9 and int(node.text()) <= mmap.PAGESIZE):
        raise node.error(f"expected a number of bytes up to {mmap.PAGESIZE}, not '{node.text()}'")
    return int(node.text())


def start(root: YamlNode, library: SpecLibrary) -> Backend:
    binding = check(root, library)
    fields = binding.outline.fields
    path = symbols.library_path(fields["library"])
    shared = symbols.load(path, fields["library"])
    steps = (step for route in binding.outline.routes for step in binding.recipes[route].steps)
    for node, function in (*binding.setup, *((step.outline.declaration, step.function) for step in steps)):
        symbols.require_symbol(shared, path, function.symbol, node)
    for _, function in binding.setup:
        bind(shared, function)()
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    setup = "\n".join(f"lib[{function.symbol!r}]()" for _, function in binding.setup)
    host = Host(path, path.name, binding.placement, setup, symbols.OWN_SYMBOLS_FIRST)
    return Backend(
        root.where.path.stem,
        fields["version"].text() if "version" in fields else digest[:12],
        tuple(binding.recipes.routes(partial(running.run, shared, binding.placement))),
        {"library": path.name, "sha256": digest},
        lacks(binding.outline, library),
        reproducer=partial(reproducer, host, binding.recipes),
    )
