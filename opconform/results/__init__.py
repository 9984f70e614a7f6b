"""Verdicts, findings and all else that a report shows, as plain data."""
