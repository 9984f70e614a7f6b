"""Making a case smaller, or a little different, while it stays valid."""
