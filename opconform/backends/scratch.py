"""A worker's temporary folder. The fork server removes it when the worker ends, even by a crash."""

import os
import tempfile
from pathlib import Path

# The environment variable that names the folder, which does not exist yet.
SCRATCH = "OPCONFORM_SCRATCH"


def use_scratch_folder() -> None:
    """From now on `tempfile` puts its files there. Outside a worker nothing changes."""
    if folder := os.environ.get(SCRATCH):
        Path(folder).mkdir(parents=True, exist_ok=True)
        tempfile.tempdir = folder
