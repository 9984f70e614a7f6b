"""The table of PyTorch's ops, one module a family."""
