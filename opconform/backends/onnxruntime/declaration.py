"""ONNX Runtime is an optional extra."""

from opconform.backends.declaration import Declaration

DECLARATION = Declaration(start="opconform.backends.onnxruntime.adapter:start")
