"""Adapters that run ops on real libraries.

A backend is a set of routes, each one way to reach one op. `protocol` is all that the rest of opconform knows
of them. Each built-in library has a package, whose `adapter` starts it, and `bindings` and `python_file` make
a backend of a user's kernels. `jvm`, `native`, `onnx` and `reproducers` hold what several backends share.
"""
