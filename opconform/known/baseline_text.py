"""The baseline as the key `judged` of a known-faults file.

Each route is one line of text, so that every op of several backends fits in one file and reads quickly:

    judged:
      kernels:
        divide gradient @9f2c1a7e:
          divide_vjp: float32 float64 197 pass, 3 approximate, da, db; float16 200 pass, da

The counts of the series of classes come last, as in `float32 268 pass, and of classes 912 pass`.
A route that declares limits or an accumulator has a mapping, with that line under `cases`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from opconform.cases.case_text import yaml_scalar
from opconform.known.baseline import Baseline, CellBaseline, DrawnCases, Lane
from opconform.results.checks import CHECKS
from opconform.results.model import Place, Supply, Terms
from opconform.spec.combinations import in_table_order, why_unknown
from opconform.spec.dtypes import ACCUMULATORS
from opconform.spec.yaml_nodes import YamlNode

JUDGED_KEY = "judged"
# By the word after a count, the field of a sample.
_FIELDS = {
    "pass": "passed",
    "approximate": "approximate",
    "failed": "failed",
    "unsupported": "unsupported",
    "skipped": "skipped",
    "held back": "held_back",
}
_CELL = re.compile(rf"(\S+) +({'|'.join(CHECKS)})(?: +@(\w+))?")
_GROUP = re.compile(r"((?:[a-z][\w+]* )+)(\d.*)")
_COUNT = re.compile(rf"(\d{{1,18}}) ({'|'.join(_FIELDS)})")
# A name alone is a gradient that every judged trial gave.
_GRADIENT = re.compile(r"(d\w+)(?: in (\d{1,18}) of (\d{1,18}))?")
_OF_CLASSES = ", and of classes "
_ADVICE = "`opconform accept` writes this key: undo the edit, or delete the entry and accept again"


def baseline_lines(baseline: Baseline) -> list[str]:
    """What goes under the key."""
    lines, backend = [], None
    for place in sorted(baseline, key=lambda place: (place.backend, place.op, CHECKS.index(place.check))):
        if place.backend != backend:
            lines.append(f"  {yaml_scalar(backend := place.backend)}:")
        accepted = baseline[place]
        name = f"{place.op} {place.check}"
        key = f"{name} @{accepted.drawn}" if accepted.drawn else name
        is_plain = yaml_scalar(key.replace("@", "")) == key.replace("@", "")
        lines.append(f"    {key if is_plain else yaml_scalar(key)}:{'' if accepted.samples else ' {}'}")
        lines += _route_lines(accepted)
    return lines


def _route_lines(accepted: CellBaseline) -> Iterator[str]:
    by_route = defaultdict[str, defaultdict[str, list[str]]](lambda: defaultdict(list))
    for route, dtype in sorted(accepted.samples, key=lambda lane: (lane[0], in_table_order(lane[1]))):
        by_route[route][_sample_text(accepted.samples[route, dtype])].append(dtype)
    for route, groups in by_route.items():
        text = "; ".join(" ".join([*dtypes, sample]) for sample, dtypes in groups.items())
        if terms := accepted.terms.get(route):
            yield f"      {yaml_scalar(route)}:"
            yield from (f"        {line}" for line in (f"cases: {text}", *_terms_lines(terms)))
        else:
            yield f"      {yaml_scalar(route)}: {text}"


def _terms_lines(terms: Terms) -> Iterator[str]:
    if terms.only_if:
        yield f"only_if: [{', '.join(yaml_scalar(each) for each in terms.only_if)}]"
    if terms.let:
        entries = (f"{yaml_scalar(name)}: {yaml_scalar(each)}" for name, each in terms.let.items())
        yield f"let: {{{', '.join(entries)}}}"
    if terms.options:
        yield f"options: [{', '.join(map(yaml_scalar, terms.options))}]"
    if terms.accumulator != Terms.accumulator:
        yield f"accumulator: {terms.accumulator}"


def _sample_text(sample: DrawnCases) -> str:
    items = [f"{count} {word}" for word, name in _FIELDS.items() if (count := getattr(sample, name))]
    for name, (given, due) in sorted(sample.gradients.items()):
        if given:
            items.append(name if given == due == sample.judged else f"{name} in {given} of {due}")
    text = ", ".join(items)
    if sample.classes and sample.classes.judged:
        text += _OF_CLASSES + _sample_text(sample.classes)
    return text


def read_baseline(node: YamlNode | None, wanted: Callable[[Place], bool] = lambda place: True) -> Baseline:
    baseline = {}
    for backend, cells in node.entries().items() if node else ():
        for key, routes in cells.entries().items():
            if not (named := _CELL.fullmatch(key)):
                raise routes.key_error(f"'{key[:100]}' is not an op and a check. {_ADVICE}")
            if wanted(place := Place(backend, named[1], named[2])):
                baseline[place] = CellBaseline(dict(_samples(routes)), named[3] or "", dict(_terms(routes)))
    return baseline


def _fields(route: YamlNode) -> dict[str, YamlNode]:
    if isinstance(route.content, dict):
        return route.fields(["cases"], ["only_if", "let", "accumulator", "options"])
    return {"cases": route}


def _terms(routes: YamlNode) -> Iterator[tuple[str, Terms]]:
    for route, entry in routes.entries().items():
        fields, nothing = _fields(entry), YamlNode("", entry.where)
        if len(fields) > 1:
            only_if = [each.text() for each in fields.get("only_if", nothing).items()]
            let = {name: each.text() for name, each in fields.get("let", nothing).entries().items()}
            accumulator = fields.get("accumulator", YamlNode(Terms.accumulator, entry.where))
            options = [each.text() for each in fields.get("options", nothing).items()]
            yield route, Terms(only_if, let, accumulator.choice("accumulator", ACCUMULATORS), options)


def _samples(routes: YamlNode) -> Iterator[tuple[Lane, DrawnCases]]:
    for route, entry in routes.entries().items():
        line = _fields(entry)["cases"]
        for group in " ".join(line.text().split()).split(";"):
            parts, sample = _GROUP.fullmatch(group.strip()), None
            with suppress(ValueError):
                sample = _sample(parts[2]) if parts else None
            if not (parts and sample) or any(map(why_unknown, parts[1].split())):
                raise line.error(f"'{group.strip()[:100]}' is not dtypes and their counts. {_ADVICE}")
            yield from (((route, dtype), sample) for dtype in parts[1].split())


def _sample(text: str) -> DrawnCases:
    text, _, of_classes = text.partition(_OF_CLASSES)
    if _OF_CLASSES in of_classes:
        raise ValueError(of_classes)
    counts, supplies = {}, []
    for item in map(str.strip, text.split(",")):
        if count := _COUNT.fullmatch(item):
            counts[_FIELDS[count[2]]] = int(count[1])
        elif gradient := _GRADIENT.fullmatch(item):
            supplies.append(gradient.groups())
        else:
            raise ValueError(item)
    judged = DrawnCases(**counts, gradients={}, classes=None).judged
    gradients = {name: Supply(int(given or judged), int(due or judged)) for name, given, due in supplies}
    if not judged or not all(0 < given <= due for given, due in gradients.values()):
        raise ValueError(text)
    return DrawnCases(**counts, gradients=gradients, classes=_sample(of_classes) if of_classes else None)
