"""Our ops and graphs as ONNX models, and the routes of any runtime that reads them.

The table in `ops` has a row for each op. `exporting` makes a model of a call or of a graph from those rows,
`opsets` restates a node for an older op set, and `protos` makes ONNX's messages. A runtime describes itself
as a `runtime.OnnxRuntime`, and `adapter.backend_of` gives it routes and reproducers. `importing` goes the
other way, from a model to our ops. This package imports `onnx`, and no runtime.
"""
