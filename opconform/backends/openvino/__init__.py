"""OpenVINO, on the CPU.

Its routes are those that `backends/onnx` gives any runtime. `adapter` says what it takes, and `compiling`
runs a model.
"""
