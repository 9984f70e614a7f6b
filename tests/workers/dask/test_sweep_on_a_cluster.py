from dataclasses import replace

from opconform.modes.sweep.choosing import Wanted
from opconform.modes.sweep.sweeping import SweepHooks, sweep
from opconform.plan import Request

KERNEL = """
import os, numpy as np
DTYPES = ["float16"]
def exp(x):
    if (x == np.inf).any():
        os.abort()
    return np.where(x == 2, 0, np.exp(x.astype(np.float64))).astype(x.dtype)
"""


def test_a_sweep_on_a_cluster_equals_a_local_one(cluster, library, tmp_path):
    (tmp_path / "mine.py").write_text(KERNEL)
    request, wanted = Request([str(tmp_path / "mine.py")]), Wanted("exp", "float16")
    local, remote = (
        replace(sweep(each, library, wanted, SweepHooks()), seconds=0, command="")
        for each in (request, replace(request, scheduler=cluster.address))
    )
    assert remote == local
    assert [(each.verdict, each.low) for each in remote.routes[0].ranges] == [
        ("wrong_value", 2),
        ("crash", "inf"),
    ]
