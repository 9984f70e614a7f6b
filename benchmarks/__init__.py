"""Checks of opconform itself. Their figures are in docs/validation.md."""
