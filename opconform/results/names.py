"""The names in results that become file names, and so must not lead out of a folder."""

import re

PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{1,200}")
PLAIN_FILENAME = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9_.-]{0,219}")
LONGEST_NAME = 120


def plain_name(words: str) -> str:
    """Fit for an id, with room for a number after it."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", words).lstrip("-")[:LONGEST_NAME]
