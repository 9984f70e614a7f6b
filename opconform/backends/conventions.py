"""The variants that a whole backend declares, each by the name of a convention or by "op.name"."""

from collections.abc import Collection, Iterable, Mapping

from opconform.spec.errors import UsageError, suggestion
from opconform.spec.library import SpecLibrary


def check_declared(declared: Mapping[str, str], library: SpecLibrary, ops: Iterable[str]) -> None:
    known: dict[str, Collection[str]] = {}
    for op in ops if declared else ():
        for name, variants in library.conventions(op, gradient=True).items():
            known[name] = known[f"{op}.{name}"] = variants
    for name, variant in declared.items():
        if name not in known:
            hint = suggestion(name, known) or suggestion(name, [each for each in known if "." not in each])
            raise UsageError(f"none of the ops has the convention '{name}'{hint}")
        if variant not in known[name]:
            raise UsageError(f"{name} has no variant '{variant}'{suggestion(variant, known[name])}")


def followed_by(op: str, declared: Mapping[str, str]) -> dict[str, str]:
    """What is declared for the one op wins."""
    own = {name.removeprefix(f"{op}."): each for name, each in declared.items() if name.startswith(f"{op}.")}
    return {**declared, **own}
