"""What a pytest run is asked to check: the settings, under pytest's own flags."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opconform.backends.names import DEFAULT_BACKENDS, backend_name
from opconform.results.home import command_without_home
from opconform.results.verdicts import CHECKS
from opconform.settings.keys import KEYS
from opconform.settings.reading import Settings, read_settings
from opconform.settings.search import find_settings
from opconform.spec.errors import UsageError

if TYPE_CHECKING:
    from opconform.runner.request import Request


@dataclass(frozen=True)
class Project:
    # Where pytest was started, and so where relative paths start.
    folder: Path
    settings: Settings
    values: Mapping[str, Any]
    # By name, what `--backend` would be given.
    sources: Mapping[str, str]
    # The flags that a command in `folder` needs to draw the same cases.
    flags: Sequence[str]

    @property
    def strict(self) -> bool:
        return self.values.get("strict", False)

    @property
    def checks(self) -> Sequence[str]:
        return self.values.get("check", CHECKS)

    def request(self, backend: str, ops: Sequence[str]) -> "Request":
        from opconform.backends.protocol import Setup
        from opconform.runner.request import Request

        get, no_known = self.values.get, self.values.get("no-known", False)
        return Request(
            backends=[self.sources[backend]],
            ops=ops,
            checks=self.checks,
            specs=get("specs", ()),
            references=get("reference", ()),
            cases=get("cases", Request.cases),
            seed=get("seed", Request.seed),
            timeout=get("timeout", Request.timeout),
            setup=Setup(get("offline", False), get("nnacl-library"), get("nd4j-jars")),
            known=get("known", ()) if no_known else list(filter(os.path.lexists, self.settings.known)),
            shipped_known=not no_known,
        )

    def command(self, name: str, backend: str, ops: Sequence[str], checks: Sequence[str]) -> str:
        options = {"--backend": [self.sources[backend]], "--op": ops, "--check": checks}
        words = [word for flag, values in options.items() for value in values for word in (flag, value)]
        return command_without_home(shlex.join(["opconform", name, *words, *self.flags]))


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
    values, sources = {**settings.values, **given}, dict[str, str]()
    for source in values.get("backend", DEFAULT_BACKENDS):
        if sources.setdefault(name := backend_name(source), source) != source:
            raise UsageError(f"two backends are named '{name}': {sources[name]} and {source}")
    words = [word for key in ("cases", "seed") if key in given for word in (f"--{key}", str(given[key]))]
    if settings.path and (named or not inside):
        words += ["--settings", str(settings.path)]
    return Project(folder, settings, values, sources, words)


def _flag_value(key: str, value: Any) -> Any:
    try:
        return KEYS[key](value, Path())
    except UsageError as error:
        raise UsageError(f"--opconform-{key}: {error}") from None
