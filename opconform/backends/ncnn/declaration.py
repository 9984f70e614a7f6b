"""ncnn is an optional extra."""

from opconform.backends.declaration import SHIPPED, SHIPPED_ISA, Declaration

DECLARATION = Declaration(start="opconform.backends.ncnn.adapter:start", known=SHIPPED, known_isa=SHIPPED_ISA)
