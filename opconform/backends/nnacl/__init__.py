"""MindSpore's C kernels, called through ctypes.

kernels.yaml binds the plain functions, as a user's C binding would. `nodes` describes the ops that go through
nnacl's own tensors and parameter structures, and `graph` runs them.
"""
