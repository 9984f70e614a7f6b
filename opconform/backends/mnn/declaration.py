"""MNN comes with opconform, as a dependency."""

from opconform.backends.declaration import SHIPPED, SHIPPED_ISA, Declaration

DECLARATION = Declaration(
    start="opconform.backends.mnn.adapter:start",
    preload=("onnx",),
    default_rank=1,
    known=SHIPPED,
    known_isa=(*SHIPPED_ISA, "neon"),
)
