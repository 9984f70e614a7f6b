"""The table of ncnn's layers, one module a family."""
