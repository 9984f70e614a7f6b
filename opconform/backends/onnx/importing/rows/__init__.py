"""Each ONNX op that we share, as calls of ours. Each module has the `ROWS` of one family.

A row takes the node's inputs (None where one is left out), and by keyword the attributes that it names,
with the defaults of ONNX's schema. A node that sets any other attribute is outside our specs. A row may also
name `opset` and `num_outputs`.

A row computes no values. It may read the types of any input, and the elements of those that become
attributes, which `FIRST_READ` in `table` lists.
"""
