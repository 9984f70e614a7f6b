"""What the page's scripts are told about a run, or about two."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from opconform.report import wording
from opconform.report.html.cells import INPUTS, cell_data, counts_ordinary_input, inputs_of
from opconform.report.html.findings import Listed, by_cause, cause_headline, evidence, headline, listed
from opconform.report.html.plain import plain
from opconform.results.checks import CHECKS
from opconform.results.comparison import Comparison
from opconform.results.gaps import problems, unjudged
from opconform.results.model import BackendData, Results
from opconform.results.ranking import ranked
from opconform.results.scores import JUDGED, Score, percent, scores
from opconform.results.severity import SEVERITY_MEANINGS, Severity
from opconform.results.verdicts import FAILURES, MEANINGS, total

RUN_STATUSES = {"new": "No known-fault rule covers it.", "known": "A known-fault rule covers it."}
DIFF_STATUSES = {
    "new": "The old run does not have it.",
    "fixed": "The old run had it. The new run judged such cases, and it is gone.",
    "not rerun": "The old run had it. The new run judged no such case.",
    "by chance": "It is rare, and only one of two runs of the same build drew such a case.",
    "remaining": "Both runs have it.",
}


@dataclass(frozen=True)
class Contents:
    # The first screen needs only the summary. The page unpacks the other two when a view asks.
    summary: dict[str, Any]
    evidence: list[Any]
    curves: list[Any]
    # For the text that stands where scripts do not run.
    results: Results
    listed: list[Listed]


def run_contents(results: Results) -> Contents:
    ordered = ranked(results.findings)
    groups = [(status, [f for f in ordered if f.known == (status == "known")]) for status in RUN_STATUSES]
    summary = {
        "title": "opconform report",
        "headline": wording.headline(results) if results.judged else "No case was judged",
        "tally": f"Findings: {wording.tally_text(results)}.",
        "subtitle": wording.run_text(results),
        "statuses": RUN_STATUSES,
        "notes": results.notes,
        "ops": results.ops,
        "by_input": counts_ordinary_input(results),
        "old": None,
        "changes": [],
    }
    return _contents(summary, results, listed(results, groups), [results.curves, {}])


def diff_contents(comparison: Comparison) -> Contents:
    old, new = comparison.old, comparison.new
    # The page calls a backend what the new run calls it.
    names = {former: name for name, former in comparison.backends.items()}
    in_new = {"new": comparison.appeared, "by chance": comparison.chance_in_new}
    in_old = {"fixed": comparison.fixed, "not rerun": comparison.not_rerun}
    findings = [
        *listed(new, [*in_new.items(), ("remaining", comparison.remaining)]),
        *listed(old, [*in_old.items(), ("by chance", comparison.chance_in_old)], names, old=True),
    ]
    findings.sort(key=lambda item: list(DIFF_STATUSES).index(item.status))
    changes = {
        "cases got worse": (True, comparison.cases_regressed),
        "less accurate": (True, comparison.accuracy_dropped),
        "coverage lost": (True, comparison.coverage_lost),
        "more accurate": (False, comparison.accuracy_gained),
        "coverage gained": (False, comparison.coverage_gained),
    }
    before, after = wording.versions_text(old), wording.versions_text(new)
    # Figures of ordinary input must not stand beside those of all input.
    by_input = counts_ordinary_input(old) and counts_ordinary_input(new)
    summary = {
        "title": "opconform diff",
        "headline": wording.comparison_text(comparison),
        "tally": f"The old run had {wording.headline(old)}. The new run has {wording.headline(new)}.",
        "subtitle": f"Two runs of {after}." if before == after else f"From {before} to {after}.",
        "statuses": DIFF_STATUSES,
        "notes": list(dict.fromkeys([*comparison.notes, *new.notes])),
        "ops": {**old.ops, **new.ops},
        "by_input": by_input,
        "old": _run(old, names, by_input),
        "changes": [
            {"kind": kind, "worse": worse, "inputs": inputs_of(change.check), **vars(change)}
            for kind, (worse, group) in changes.items()
            for change in group
        ],
    }
    old_curves = {
        op: {**vars(curve), "errors": {names.get(name, name): each for name, each in curve.errors.items()}}
        for op, curve in old.curves.items()
    }
    return _contents(summary, new, findings, [new.curves, old_curves])


def _contents(
    summary: dict[str, Any], results: Results, findings: list[Listed], curves: list[Any]
) -> Contents:
    shared = {
        "checks": CHECKS,
        "meanings": MEANINGS,
        "failures": FAILURES,
        "severities": SEVERITY_MEANINGS,
        "inputs": INPUTS,
        "run": _run(results, {}, summary["by_input"]),
        "causes": [cause_headline(items) for items in by_cause(findings)],
        "findings": [headline(item) for item in findings],
    }
    # One backend's reproducers repeat each other, and so compress best side by side.
    neighbours = sorted(findings, key=lambda item: (item.cause.backend, item.finding.op))
    proofs = [[item.key, evidence(item)] for item in neighbours]
    return Contents(plain({**summary, **shared}), proofs, plain(curves), results, findings)


def _run(results: Results, names: Mapping[str, str], by_input: bool) -> dict[str, Any]:
    by_check = {check: scores(results, [check]) for check in CHECKS}
    return {
        "command": results.command,
        "incomplete": bool(problems(results)),
        "scope": _scope_text(results),
        "facts": {
            "opconform": results.opconform,
            # As text, since JavaScript's numbers end at 53 bits.
            "Seed": str(results.seed),
            "Cases": f"{results.cases:,} for each op, check and dtype",
            "Time": f"{results.seconds:,.1f} s",
            "Machine": results.machine,
            "CPU": results.cpu.model,
            "Widest vectors": results.cpu.isa,
            "CPU features": " ".join(results.cpu.features),
        },
        "backends": [
            {
                "name": names.get(backend.name, backend.name),
                "version": backend.version,
                "own": backend.name in results.offered,
                "facts": _backend_facts(backend),
                "score": _score(score),
                "checks": {check: _score(each[number]) for check, each in by_check.items()},
            }
            for number, (backend, score) in enumerate(zip(results.backends, scores(results), strict=True))
        ],
        "cells": [
            {**cell_data(results, cell, by_input), "backend": names.get(cell.backend, cell.backend)}
            for cell in results.cells
        ],
        "unavailable": results.unavailable,
        "errors": results.errors,
        "absent": results.absent,
        "lost": [wording.loss_text(loss) for loss in results.lost],
        "unjudged": unjudged(results),
    }


def _scope_text(results: Results) -> str:
    """What was checked and what was not, since a check that did not run finds nothing."""
    judged = [cell for cell in results.cells if total(cell.counts, JUDGED)]
    if not judged:
        return ""
    checked = [check for check in CHECKS if any(cell.check == check for cell in judged)]
    ops = wording.plural(len({cell.op for cell in judged}), "op")
    others = ", ".join(check for check in CHECKS if check not in checked)
    return f"Checked: {', '.join(checked)}, on {ops}." + f" Not checked: {others}." * bool(others)


def _backend_facts(backend: BackendData) -> dict[str, str]:
    return {
        "Version": backend.version,
        "Given as": backend.source,
        "Pinned": "yes: the shipped known faults describe this build" if backend.pinned else "",
        **backend.details,
    }


def _score(score: Score) -> dict[str, Any]:
    return {
        **{name: getattr(score, name) for name in ("counts", "ops", "ops_judged", "ops_clean")},
        "bugs": f"{score.causes[Severity.BUG]:,}",
        "pass_rate": percent(score.pass_rate),
        "coverage": percent(score.coverage),
    }
