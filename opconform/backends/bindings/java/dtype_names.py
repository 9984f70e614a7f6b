"""What a user's code calls each dtype, and the enum constant that stands for a word."""

from collections.abc import Mapping

from opconform.backends.bindings.java.java_types import JavaType
from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.spec.dtypes import DTYPES
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode

DtypeNames = Mapping[str, str]

_PREFIXES = {"float": ("f", "fp"), "bfloat": ("bf",), "int": ("i", "s"), "uint": ("u",), "bool": ("boolean",)}


def read_dtype_names(node: YamlNode | None) -> DtypeNames:
    names: dict[str, str] = {}
    for dtype, name in node.entries().items() if node else ():
        if dtype not in DTYPES:
            raise name.key_error(f"unknown dtype '{dtype}'{suggestion(dtype, DTYPES)}")
        if not name.text() or name.text() in names.values():
            raise name.error(f"{dtype} needs a name of its own, not '{name.text()}'")
        names[dtype] = name.text()
    return names


def spelling(word: str, kind: JavaType, names: DtypeNames) -> str | None:
    """The text or the constant that stands for an attribute's value or a dtype. None if the enum has none."""
    if kind.constants is None:
        return names.get(word, word)
    if word in names:
        return names[word] if names[word] in kind.constants else None
    if word in kind.constants:
        return word
    free = {_plain(constant): constant for constant in kind.constants if constant not in names.values()}
    return next((free[each] for each in map(_plain, (word, *_synonyms(word))) if each in free), None)


def our_name(theirs: str, kind: JavaType, names: DtypeNames) -> str:
    return next((dtype for dtype in DTYPES if spelling(dtype, kind, names) == theirs), repr(theirs))


def _synonyms(word: str) -> list[str]:
    if word not in DTYPES:
        return []
    family = word.rstrip("0123456789")
    return [JAVA_NAMES[word], *(prefix + word.removeprefix(family) for prefix in _PREFIXES[family])]


def _plain(word: str) -> str:
    return word.replace("_", "").lower()
