"""OpenVINO is an optional extra."""

from opconform.backends.declaration import Declaration

DECLARATION = Declaration(start="opconform.backends.openvino.adapter:start", preload=("onnx",))
