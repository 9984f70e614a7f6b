"""Our ops as ONNX nodes, for any runtime that reads ONNX.

The table in `ops` has a row for each op. `binding` makes a node of a row and a call, and
`protos` makes ONNX's messages of that. This package imports `onnx`, and no runtime.
"""
