"""MindSpore's C kernels, called through ctypes."""
