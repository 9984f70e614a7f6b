"""The node test cases of the installed `onnx` package, run through the reference."""
