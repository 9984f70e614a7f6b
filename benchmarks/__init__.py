"""Checks of opconform itself. Their figures are in docs/explanation/validation.md."""
