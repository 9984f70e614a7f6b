import textwrap

import pytest

from opconform.cases.library import open_library
from opconform.modes.sweep.choosing import Wanted
from opconform.modes.sweep.sweeping import SweepHooks, sweep
from opconform.plan import Request

HEAD = """\
import os, signal
import numpy as np
DTYPES = ["float16", "bfloat16", "float32"]
def true(function, x):
    return function(x.astype(np.float64)).astype(x.dtype)
"""


@pytest.fixture
def swept(tmp_path):
    """The sweep of a planted kernel."""

    def swept(source, op="exp", known=None, specs=(), timeout=60, hooks=None, errors=False, **wanted):
        (tmp_path / "mine.py").write_text(HEAD + textwrap.dedent(source))
        if known:
            (tmp_path / "known.yaml").write_text(f"format: 1\nfaults: [{known}]")
        request = Request(
            [str(tmp_path / "mine.py")],
            specs=specs,
            timeout=timeout,
            known=[tmp_path / "known.yaml"] * bool(known),
        )
        result = sweep(request, open_library(specs), Wanted(op, **wanted), hooks or SweepHooks())
        if not errors:
            assert (result.errors, result.incomplete) == ([], "")
            assert [sum(route.counts.values()) for route in result.routes] == [result.size]
        return result

    return swept
