"""A user's C kernels, called in a shared library through ctypes.

`declarations` parses the prototypes in a binding. `lowering` turns a call's arguments into C values, which
`running` passes in guarded buffers and `reproducer` writes into a Python program.
"""
