from textwrap import dedent

import pytest

from opconform.modes.run import run
from opconform.plan import Request


@pytest.fixture
def check_kernels(tmp_path):
    def check_kernels(source, **options):
        path = tmp_path / "kernels.py"
        path.write_text(f"import ctypes, os, sys\nimport numpy as np\n{dedent(source)}")
        results = run(Request([str(path)], **{"cases": 40, "checks": ["forward"], **options}))
        assert results.errors == []
        return results

    return check_kernels
