"""Checks of a spec against itself."""
