"""ONNX Runtime is an optional extra."""

from opconform.backends.declaration import SHIPPED, SHIPPED_ISA, Declaration

DECLARATION = Declaration(
    start="opconform.backends.onnxruntime.adapter:start",
    preload=("onnx",),
    known=SHIPPED,
    known_isa=SHIPPED_ISA,
)
