"""ONNX Runtime, on the CPU.

Its routes are those that `backends/onnx` gives any runtime. `kernels` reads which dtypes the installed
runtime takes, and `sessions` runs a model.
"""
