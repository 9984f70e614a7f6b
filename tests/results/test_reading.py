import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from opconform.gate.diff import compare
from opconform.report.changes import markdown_diff
from opconform.report.junit import junit
from opconform.report.markdown import job_summary, markdown
from opconform.report.scoreboard import scoreboard_pages
from opconform.report.terminal import summary
from opconform.results.reading import UnreadableResultsError, read_results
from opconform.spec.errors import UsageError
from tests.results.samples import full_finding, marked_up, results

SAMPLE = results(findings=[full_finding()])
SEEDED = settings(
    max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "results.json").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_results(tmp_path)

    return read


def changed(path, value):
    data = holder = json.loads(SAMPLE.to_json())
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return data


@pytest.mark.parametrize("original", [SAMPLE, marked_up()])
def test_results_come_back_as_they_were(read, original):
    assert read(original.to_json()) == original


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(read, encoding):
    text = json.dumps(json.loads(SAMPLE.to_json()), indent=2).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == SAMPLE


def test_unknown_fields_are_ignored(read):
    assert read(changed(["findings", 0, "later"], [1])) == read(changed(["later"], {})) == SAMPLE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 1,\n "cells": [', "results.json:2: not valid JSON"),
        ("", "not valid JSON"),
        (b"\x80\x04\x95pickle", "can't decode"),
        ("[]", "not the results of a run"),
        ('{"format": 1}', "missing required field `opconform`"),
        ('{"format": 2}', "format 2 is later"),
        ('{"format": 1, "seconds": NaN}', "NaN is not a finite number"),
        ('{"format": 1, "seconds": 1e999}', "1e999 is not a finite number"),
        pytest.param("[" * 100_000, "nested more than 32 deep", id="very deep"),
        ('{"format": 1, "x": ' + "[" * 40 + "]" * 40 + "}", "nested more than 32 deep"),
        (changed(["seed"], "0"), "Expected `int`, got `str` - at `$.seed`"),
        (changed(["cells", 0, "counts"], {"fine": 1}), "'fine'"),
        (changed(["cells", 0, "counts"], {"pass": -1}), "out of range"),
        (changed(["cells", 0, "check"], "backward"), "unknown check 'backward'"),
        (changed(["findings", 0, "backend"], "other"), "not among the backends"),
        (changed(["findings", 0, "verdict"], "pass"), "must be failures"),
        (changed(["findings", 0, "id"], "../one"), "not '../one'"),
        (changed(["findings", 0, "id"], "one\n"), "an id is"),
        (changed(["findings", 0, "reproducer", "filename"], "../one.py"), "plain file name"),
        (changed(["findings", 0, "got", 0, "shape"], [3]), "not the elements of its shape"),
        (results(findings=[full_finding()] * 2).to_json(), "two findings are called 'one'"),
    ],
)
def test_bad_files_are_refused_with_the_cause(read, content, message):
    with pytest.raises(UnreadableResultsError, match=re.escape(message)):
        read(content)


def test_a_missing_or_huge_file_is_refused(read, tmp_path, monkeypatch):
    with pytest.raises(UnreadableResultsError, match=r"results\.json: No such file"):
        read_results(tmp_path)
    monkeypatch.setattr("opconform.results.reading.MAX_BYTES", 2**20)
    with pytest.raises(UnreadableResultsError, match="limit of 1 MiB"):
        read(" " * 2**20 + SAMPLE.to_json())


def paths(data, start=()):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path for key, value in items for path in [(*start, key), *paths(value, (*start, key))]]


SCALARS = st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | st.text(max_size=8)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
DAMAGED = st.builds(changed, st.sampled_from(paths(json.loads(SAMPLE.to_json()))), SCALARS | VALUES)


@SEEDED
@given(st.one_of(DAMAGED, DAMAGED, DAMAGED, st.binary(max_size=20), VALUES))
def test_any_input_is_refused_or_can_be_rendered_and_compared(read, content):
    try:
        opened = read(content)
        comparison = compare(SAMPLE, opened)
    except (UnreadableResultsError, UsageError) as error:
        assert "results.json" in str(error) or "no backend in common" in str(error)
        return
    assert all(render(opened) for render in (markdown, job_summary, junit, scoreboard_pages, summary))
    assert markdown_diff(comparison)
    assert read(opened.to_json()) == opened
