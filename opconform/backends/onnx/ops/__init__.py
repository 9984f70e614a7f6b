"""The table of ONNX's ops, one module a family."""
