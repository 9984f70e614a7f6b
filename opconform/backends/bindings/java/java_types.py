"""Java's types, and which of them can carry a tensor."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

# By primitive, the dtypes whose bits it holds. The first is its own.
PRIMITIVES = {
    "float": ("float32",),
    "double": ("float64",),
    "long": ("int64", "uint64"),
    "int": ("int32", "uint32"),
    "short": ("int16", "uint16", "float16", "bfloat16"),
    "char": ("uint16",),
    "boolean": ("bool",),
    "byte": ("int8", "uint8", "bool"),
}
BOXES = {name.title(): name for name in PRIMITIVES if name not in ("int", "char")}
BOXES |= {"Integer": "int", "Character": "char"}
BUFFERS = {f"{name.title()}Buffer": name for name in PRIMITIVES if name != "boolean"}
OBJECT = "java.lang.Object"
LISTS = ("List", "ArrayList", "Collection", "Iterable")


def primitive_for(dtype: str) -> str:
    return next(name for name, dtypes in PRIMITIVES.items() if dtype in dtypes)


@dataclass(frozen=True)
class JavaType:
    # As a declaration spells it; or, from a loaded class, with its package and with $ before a nested class.
    name: str
    dimensions: int = 0
    arguments: "tuple[JavaType, ...]" = ()
    loaded: bool = field(default=False, compare=False)
    # An enum's, once its class is loaded.
    constants: tuple[str, ...] | None = field(default=None, compare=False)
    # If it is the bound of a type variable, the name of that.
    variable: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self._spelt(self.simple_name, [str(each) for each in self.arguments])

    @property
    def source(self) -> str:
        """As a program with no imports would write it."""
        name = self.name.removeprefix("java.lang.") if self.name.count(".") == 2 else self.name
        return self._spelt(name.replace("$", "."), [each.source for each in self.arguments])

    @property
    def raw(self) -> "JavaType":
        return replace(self, arguments=())

    def bounded(self, bounds: "Mapping[str, JavaType]") -> "JavaType":
        """With each of these type variables replaced by its bound."""
        name = self.name
        # A bound may be another variable.
        for _ in bounds:
            name = bounds[name].name if name in bounds else name
        if self.name in bounds:
            return JavaType(name, self.dimensions, variable=self.name)
        return replace(self, arguments=tuple(each.bounded(bounds) for each in self.arguments))

    def _spelt(self, name: str, arguments: list[str]) -> str:
        return name + (f"<{', '.join(arguments)}>" if arguments else "") + "[]" * self.dimensions

    @property
    def simple_name(self) -> str:
        return self.name.replace("$", ".").rpartition(".")[2]

    @property
    def scalar(self) -> str | None:
        """The primitive that it is, or that it boxes."""
        if self.dimensions:
            return None
        return self.name if self.name in PRIMITIVES else BOXES.get(self.simple_name)

    @property
    def is_buffer(self) -> bool:
        return not self.dimensions and self.simple_name in BUFFERS

    @property
    def element(self) -> str | None:
        """The primitive in it, if it can carry a tensor."""
        if self.is_buffer:
            return BUFFERS[self.simple_name]
        return self.name if self.dimensions and self.name in PRIMITIVES else None

    @property
    def item(self) -> "JavaType | None":
        """What it is an array or a list of."""
        if self.dimensions:
            return replace(self, dimensions=self.dimensions - 1)
        return self.arguments[0] if self.simple_name in LISTS and len(self.arguments) == 1 else None

    def carries(self, dtype: str) -> bool:
        if self.is_buffer and self.element == "byte":
            return True
        return self.element is not None and dtype in PRIMITIVES[self.element]

    def spells(self, loaded: "JavaType") -> bool:
        """Whether a declaration that has this type means that one. It may leave out packages and <...>."""
        name, full = self.name.replace("$", "."), loaded.name.replace("$", ".")
        is_named = name in (full, loaded.variable) or full.endswith(f".{name}")
        if self.dimensions != loaded.dimensions or not is_named:
            return False
        if not self.arguments or loaded.variable:
            return True
        return len(self.arguments) == len(loaded.arguments) and all(
            theirs.variable or ours.spells(theirs)
            for ours, theirs in zip(self.arguments, loaded.arguments, strict=True)
        )
