"""ONNX Runtime, on the CPU.

The ops are the rows of `backends/onnx`. `kernels` reads which dtypes the installed runtime takes, and
`routes` runs each row as a model of one node, in a session from `sessions`.
"""
