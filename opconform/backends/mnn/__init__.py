"""Alibaba's MNN, through the Express API of its wheel."""
