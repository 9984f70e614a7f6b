"""The table of MNN's ops, one module a family."""
