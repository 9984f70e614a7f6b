"""What a pytest run is asked to check: the settings, under pytest's own flags."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opconform.backends.names import by_name
from opconform.backends.protocol import Setup
from opconform.backends.registry import default_backends
from opconform.results.checks import CHECK_TRAITS, CHECKS
from opconform.results.home import command_without_home
from opconform.results.model import Asked
from opconform.settings.keys import KEYS
from opconform.settings.reading import Settings, read_settings
from opconform.settings.search import find_settings
from opconform.spec.errors import UsageError

if TYPE_CHECKING:
    from opconform.plan import Request


@dataclass(frozen=True)
class Project:
    # Where pytest was started, and so where relative paths start.
    folder: Path
    settings: Settings
    values: Mapping[str, Any]
    # By name, what `--backend` would be given.
    sources: Mapping[str, str]
    # The flags that a command in `folder` needs to draw the same cases.
    flags: Mapping[str, object]

    @property
    def strict(self) -> bool:
        return self.values.get("strict", False)

    @property
    def checks(self) -> Sequence[str]:
        chosen = self.values.get("check", CHECKS)
        workload = self.values.get("workload")
        return [check for check in chosen if not (workload and CHECK_TRAITS[check].of_invalid_input)]

    @property
    def asked(self) -> Asked:
        return Asked.of(self.values.get("op", ()), self.checks)

    @property
    def known(self) -> Sequence[Path]:
        if self.values.get("no-known", False):
            return self.values.get("known", ())
        return list(filter(os.path.lexists, self.settings.known))

    def request(self, backend: str, ops: Sequence[str]) -> "Request":
        from opconform.plan import FLAGS, Request

        get, no_known = self.values.get, self.values.get("no-known", False)
        return Request.of(
            {name: get(key) for name, key in FLAGS.items()},
            backends=[self.sources[backend]],
            ops=ops,
            setup=Setup.of(self.settings.backend_options, get("offline", False)),
            known=self.known,
            shipped_known=not no_known,
        )

    def command(self, name: str, backend: str, ops: Sequence[str], checks: Sequence[str]) -> str:
        from opconform.plan import command_line

        options = {"backend": self.sources[backend], "op": list(ops), "check": list(checks)}
        return command_without_home(command_line([name], {**options, **self.flags}))


def open_project(root: Path, flags: Mapping[str, Any], warn: Callable[[str], None]) -> Project:
    """Call it in the folder where pytest was started. From outside pytest's `root`, that has the settings."""
    folder, named = Path.cwd(), flags.get("settings")
    inside = folder.is_relative_to(root.resolve())
    if named:
        settings = read_settings(Path(named))
    else:
        settings = find_settings(folder if inside else root, warn, "--opconform-settings")
    given = {key: _flag_value(key, value) for key, value in flags.items() if key != "settings"}
    for key in settings.values:
        if key not in given:
            settings.verify(key)
    values = {**settings.values, **given}
    repeated = {key: given.get(key) for key in ("cases", "seed", "workload")}
    repeated["settings"] = settings.path if named or not inside else None
    backends = values.get("backend") or default_backends(Setup.of(settings.backend_options).emulated)
    return Project(folder, settings, values, by_name(backends), repeated)


def _flag_value(key: str, value: Any) -> Any:
    try:
        return KEYS[key](value, Path())
    except UsageError as error:
        raise UsageError(f"--opconform-{key}: {error}") from None
