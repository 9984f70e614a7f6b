"""What can still be learnt from a settings file that is refused."""

import tomllib
from contextlib import suppress
from pathlib import Path

from opconform.settings.keys import KEYS, key_named
from opconform.settings.reading import SHARED_FILE, TABLE
from opconform.spec.errors import UsageError


def out_folder_in(path: Path) -> Path | None:
    """Each line is read alone, so that a mistake in another does not matter."""
    ours = path.name != SHARED_FILE
    for line in path.read_text("utf-8-sig", "replace").splitlines():
        if path.name == SHARED_FILE and line.lstrip().startswith("["):
            ours = TABLE in line.lower()
        with suppress(tomllib.TOMLDecodeError, RecursionError, UsageError):
            for key, value in tomllib.loads(line).items():
                if ours and (key_named(key) or ("",))[0] == "out":
                    return Path(KEYS["out"](value, path.parent))
    return None
