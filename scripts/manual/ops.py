"""The op reference, from the shipped specs."""

import re

from opconform.api.op_reference import page
from opconform.cases.library import open_library


def ops() -> str:
    """For a page in docs/reference, which has a title of its own."""
    library = open_library()
    whole = page(
        library, list(library), lambda spec: f"../../specs/{library.family(spec.op)}/{spec.op}.yaml", ""
    )
    # Sphinx cannot list a heading that is a link.
    return re.sub(r"(?m)^### \[(.*)\](.*)", r"### \1\n\n[Its spec]\2", whole.partition("-->")[2])
