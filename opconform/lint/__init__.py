"""Checks of a spec against itself, with no backend.

A wrong spec would blame a correct kernel, or excuse a wrong one. So `specs.lint` tests that its examples
hold, that its gradient matches central differences, that a Python reference is of the kind that it claims,
and that its drawn cases reach every rule and attribute.
"""
