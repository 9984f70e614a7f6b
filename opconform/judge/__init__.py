"""Comparison of a backend's answer with the reference."""
