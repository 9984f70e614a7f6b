"""The rules and the baseline that apply to a run."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from opconform.backends.declaration import SHIPPED, Declaration
from opconform.backends.registry import declared
from opconform.known.baseline import Baseline, is_asked, name_on, recorded_name
from opconform.known.baseline_text import JUDGED_KEY, read_baseline
from opconform.known.reading import known_entries, rules_in
from opconform.known.rule import FaultRule
from opconform.results.checks import FUSED
from opconform.results.instruction_sets import FAMILIES, isa_names
from opconform.results.model import Asked, BackendData, Processor
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_files import yaml_files
from opconform.spec.yaml_nodes import YamlNode


@dataclass
class Book:
    rules: list[FaultRule] = field(default_factory=list)
    # By backend, what may be why it has new findings.
    caveats: dict[str, list[str]] = field(default_factory=dict)
    # As far as the run was asked for it.
    baseline: Baseline = field(default_factory=dict)
    # Those of its rules that were written for exactly the build that runs.
    shipped: set[FaultRule] = field(default_factory=set)
    # The rules that turned out not to hold. They explain nothing for the rest of the run.
    revoked: set[FaultRule] = field(default_factory=set)

    def revoke(self, rule: FaultRule, why: str, matters: bool) -> None:
        """It `matters` if the rule would have explained a failure."""
        self.revoked.add(rule)
        if matters and rule in self.rules:
            self.caveats[rule.backend].append(
                f"{rule.where}: this known fault explains nothing, since {why}."
            )


def known_files(paths: Sequence[Path]) -> list[Path]:
    """Each one once."""
    return list({file.resolve(): file for path in paths for file in yaml_files(path, hidden=True)}.values())


def rules_of(library: SpecLibrary, backend: str, paths: Sequence[Path]) -> list[FaultRule]:
    """All that these files hold, whichever version and CPU they are for."""
    return [rule for file in known_files(paths) for rule in rules_in(known_entries(file), library, [backend])]


def open_baseline(
    paths: Sequence[Path], backends: Collection[str], asked: Asked, workloads: Sequence[Path]
) -> Baseline:
    by_key = {recorded_name(backend, workloads): backend for backend in backends}
    return _baseline(map(known_entries, known_files(paths)), by_key, asked)


def _record_key(
    files: Iterable[Mapping[str, YamlNode]], backend: BackendData, cpu: Processor, workloads: Sequence[Path]
) -> str:
    """Earlier releases gave an ARM machine's record the plain name, which holds until it has its own."""
    own = recorded_name(name_on(backend, cpu), workloads)
    is_recorded = any(JUDGED_KEY in entries and own in entries[JUDGED_KEY].entries() for entries in files)
    return own if is_recorded or cpu.emulated else recorded_name(backend.name, workloads)


def _baseline(files: Iterable[Mapping[str, YamlNode]], by_key: Mapping[str, str], asked: Asked) -> Baseline:
    """`by_key` has the backends' names. Of two files with the same place, the later one holds."""
    baseline: Baseline = {}
    for entries in files:
        baseline |= read_baseline(entries.get(JUDGED_KEY), lambda place: is_asked(place, by_key, asked))
    return {place._replace(backend=by_key[place.backend]): cell for place, cell in baseline.items()}


def open_book(
    library: SpecLibrary,
    backends: Sequence[BackendData],
    ops: Collection[str],
    paths: Sequence[Path],
    shipped: bool,
    cpu: Processor,
    asked: Asked | None = None,
    workloads: Sequence[Path] = (),
    graphs: bool = False,
) -> Book:
    """The user's rules come first, so that their reasons are the ones shown.

    With `graphs` it has all the rules of the fused check, whichever op they are filed under.
    """
    book, names = Book(), [backend.name for backend in backends]
    this_cpu = isa_names(cpu.isa, cpu.features)
    files = [known_entries(file) for file in known_files(paths)]
    own = [rule for entries in files for rule in rules_in(entries, library, names)]
    if asked:
        by_key = {_record_key(files, backend, cpu, workloads): backend.name for backend in backends}
        book.baseline = _baseline(files, by_key, asked)
    for backend in backends:
        name, caveats = backend.name, book.caveats.setdefault(backend.name, [])
        rules = [
            rule for rule in own if rule.backend == name and (graphs if rule.pattern else rule.op in ops)
        ]
        declaration = declared(backend.source) if shipped else Declaration()
        if declaration.known and backend.pinned:
            of_build = _shipped(declaration.known, library, name, [*ops, FUSED] if graphs else ops)
            rules += of_build
            book.shipped.update(of_build)
            caveats += _of_other_cpu(name, declaration.known_isa, cpu.isa)
        elif declaration.known:
            caveats.append(
                f"This is not the pinned build of {name}, so the shipped known faults do not apply."
            )
        current = [rule for rule in rules if _for_version(rule, backend.version)]
        if outdated := [rule for rule in rules if rule not in current]:
            caveats.append(
                f"Known faults of {name} whose 'versions' leave out {backend.version} do not apply: "
                f"{len(outdated)}, the first at {outdated[0].where}."
            )
        book.rules += [rule for rule in current if not rule.isa or this_cpu.intersection(rule.isa)]
    return book


def _of_other_cpu(backend: str, known_isa: str | tuple[str, ...], isa: str) -> list[str]:
    """The caveat for a CPU that the shipped rules were not checked on, if this is one."""
    checked = (known_isa,) if isinstance(known_isa, str) else known_isa
    if not known_isa or isa_names(isa).intersection(checked):
        return []
    listed = ", ".join(checked)
    if isa in FAMILIES and any(FAMILIES.get(each) == FAMILIES[isa] for each in checked):
        what = f"The shipped known faults of {backend} were checked on {listed}, but not on this CPU ({isa})"
        consequence = "some findings can be new for that reason alone"
    else:
        what = f"No known faults of {backend} are shipped for this CPU ({isa or 'neither x86 nor ARM'})"
        consequence = "every fault is new here"
    return [f"{what}. Kernels differ by CPU, so {consequence}; `opconform accept` records them."]


def _for_version(rule: FaultRule, version: str) -> bool:
    return not rule.versions or any(version == each or fnmatchcase(version, each) for each in rule.versions)


def _shipped(folder: Path, library: SpecLibrary, backend: str, ops: Collection[str]) -> list[FaultRule]:
    """There is a file for each backend and op, and one for graphs, so that a run reads only what it needs."""
    # A user's spec may have taken the name of a shipped op.
    files = (folder / backend / f"{op}.yaml" for op in sorted(ops) if op not in library.own)
    entries = (known_entries(file) for file in files if file.is_file())
    # A run of any one op reads all the rules for graphs, and our tests have checked our own.
    tested = folder == SHIPPED
    return [rule for each in entries for rule in rules_in(each, library, [backend], library.replaced, tested)]
