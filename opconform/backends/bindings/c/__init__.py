"""A user's C kernels, called in a shared library through ctypes.

`declarations` parses the prototypes in a binding, and `header` those in a library's headers. `lowering`
turns a call's arguments into C values, which `running` passes in guarded buffers and `reproducer` writes into
a Python program.
"""
