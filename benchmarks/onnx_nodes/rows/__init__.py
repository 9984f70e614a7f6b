"""Each ONNX op that we share, as a call of one of ours. Each module has the `ROWS` of one family.

A row takes the node's inputs (None where one is left out), and by keyword the attributes that it names,
with the defaults of ONNX's schema. A node that sets any other attribute is outside our specs.
"""
