"""ONNX Runtime is an optional extra."""

from opconform.backends.declaration import SHIPPED, Declaration

# Its shipped rules are only for behaviour that ONNX leaves open.
DECLARATION = Declaration(
    start="opconform.backends.onnxruntime.adapter:start", preload=("onnx",), known=SHIPPED
)
