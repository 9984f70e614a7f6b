"""Runs a unary op on every value of a dtype, or of a range."""
