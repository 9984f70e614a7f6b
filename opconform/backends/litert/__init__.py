"""LiteRT, formerly TensorFlow Lite: its XNNPACK delegate, its built-in kernels and its reference kernels.

A row of the tables in `ops` describes a call as one of LiteRT's operators, in the plain data of `model`.
`flatbuffer` writes that as a model file, `interpreting` runs the file on one set of kernels, and `reproducer`
prints the same description as a program. `graphs` joins several rows' operators into one model.
"""
