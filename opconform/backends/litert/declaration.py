"""LiteRT is an optional extra."""

from opconform.backends.declaration import SHIPPED, SHIPPED_ISA, Declaration

# Nothing is preloaded: the package loads its library globally, which no other backend's worker should have.
DECLARATION = Declaration(
    start="opconform.backends.litert.adapter:start", known=SHIPPED, known_isa=SHIPPED_ISA
)
