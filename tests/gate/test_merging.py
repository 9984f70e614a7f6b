import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.gate.merging import merge
from opconform.results.model import BackendData, Processor, Shard
from opconform.results.reading import read_results
from opconform.spec.errors import UsageError
from tests.results.samples import cell, full_finding, results

FIRST = """
import numpy as np

def exp(x):
    return np.exp(x) * (2 if x.ndim == 2 else 1)

def negative(x):
    return -x if x.ndim else x

def add(a, b):
    return a + b

def divide(a, b):
    return a / b

def square(x):
    return x * x

def tanh(x):
    return np.tanh(x)

def multiply(a, b):
    return a * b if a.ndim != 3 else a * b + 1
"""
SECOND = """
from numpy import exp

def square(x):
    return x * x + (x.ndim == 1)
"""
KNOWN = """
format: 1
faults:
  - {backend: first, op: negative, check: forward, verdicts: [wrong_value, special], reason: old}
  - {backend: second, op: exp, check: forward, verdicts: [wrong_value], reason: fixed since}
  - {backend: second, op: square, check: forward, verdicts: [crash], versions: ["0"], reason: outdated}
  - {backend: first, op: exp, check: forward, verdicts: [crash], versions: ["0"], reason: outdated}
"""
AVX2 = Processor("Some CPU", "avx2", ["avx2"])
AVX512 = Processor("Wide CPU", "avx512", ["avx2", "avx512f"])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)


def opconform(line):
    return CliRunner().invoke(main, line.split())


def shard(number, of=2, plan="plan", findings=(), **changes):
    cells = [cell(f"op{number}", passed=5)]
    return results(
        **{"cells": cells, "cpu": AVX2, **changes}, findings=findings, shard=Shard(number, of, plan)
    )


def merged(*shards, mixed_cpus=False):
    return merge([(f"dir{position}", each) for position, each in enumerate(shards, 1)], mixed_cpus)


def save(**runs):
    for name, run in runs.items():
        Path(name).mkdir()
        Path(name, "results.json").write_text(run.to_json())


def test_merged_shards_equal_a_single_run():
    for name, text in {"first.py": FIRST, "second.py": SECOND, "opconform-known.yaml": KNOWN}.items():
        Path(name).write_text(text)
    ops = " ".join(f"--op {op}" for op in ("exp", "negative", "square", "multiply", "sigmoi[d]", "rel[u]"))
    run = f"run --backend second.py --backend first.py {ops} --cases 30 --jobs 1"
    whole = opconform(f"{run} --out whole")
    for number in (1, 2, 3):
        assert opconform(f"{run} --shard {number}/3 --out part{number}").exit_code in (0, 1)
        assert read_results(Path(f"part{number}")).judged
    assert opconform("merge part3 part1/results.json part2 --out all").exit_code == whole.exit_code == 1

    ours, theirs = (json.loads(Path(name, "results.json").read_text()) for name in ("all", "whole"))
    assert json.dumps(ours | {"seconds": 0}, indent=1) == json.dumps(theirs | {"seconds": 0}, indent=1)
    assert {finding["known"] for finding in ours["findings"]} == {True, False}
    assert (len(ours["absent"]), len(ours["notes"])) == (1, 3)
    assert list(ours["curves"]["exp"]["errors"]) == ["second", "first"]
    files = [sorted(path.relative_to(name) for path in Path(name).rglob("*")) for name in ("all", "whole")]
    assert files[0] == files[1]


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (shard(1), "dir1 and dir2 both hold shard 1/2"),
        (shard(2, of=3), "the N of --shard I/N:\n  dir1: 2\n  dir2: 3"),
        (shard(2, seed=7), "--seed:\n  dir1: 0\n  dir2: 7"),
        (shard(2, cases=9), "--cases"),
        (shard(2, opconform="9.9"), "version of opconform"),
        (shard(2, plan="other"), "ops, checks, time limit, known faults or files"),
        (shard(2, version="2.0"), "build of lib:\n  dir1: lib 1.0\n  dir2: lib 2.0"),
        (shard(2, backends=[BackendData("lib", "1.0", {"sha256": "ab"})]), r"lib 1.0 \(sha256 ab\)"),
        (shard(2, cells=[cell(backend="other", passed=1)]), "their backends"),
        (shard(2, cells=[cell("op1", passed=1)]), "both hold lib op1 forward"),
        (shard(2, cpu=AVX512), r"(?s)Some CPU \(avx2\).*Wide CPU \(avx512; also avx512f\).*--mixed-cpus"),
        (shard(2, machine="Darwin x86_64"), "their CPUs"),
        (shard(2, cells=[cell("op2", crash=1)]), "dir2 counts failures of lib op2 forward but has no"),
        (shard(3), "dir2 is not a shard"),
        (results(), "dir2 is not a shard"),
    ],
)
def test_shards_of_different_runs_are_refused(second, said):
    with pytest.raises(UsageError, match=said):
        merged(shard(1), second)


@pytest.mark.parametrize(
    ("of", "said"), [(3, "1/3, 3/3$"), (10**12, "11/1000000000000 and 999999999989 more$")]
)
def test_missing_shards_are_named(of, said):
    with pytest.raises(UsageError, match=f"missing shards: .*{said}"):
        merged(shard(2, of))


def test_another_model_with_the_same_features_is_only_a_note():
    whole = merged(shard(1), shard(2, cpu=replace(AVX2, model="Twin")))
    assert whole.cpu == replace(AVX2, model="Some CPU / Twin")
    assert "the same vector features" in whole.notes[0]


def test_mixed_cpus_are_merged_on_request_and_the_results_say_so():
    narrow, wide = ([BackendData("lib", "1.0", {"avx512": answer}, "nnacl")] for answer in ("no", "yes"))
    whole = merged(shard(1, backends=narrow), shard(2, backends=wide, cpu=AVX512), mixed_cpus=True)
    assert whole.cpu == Processor("Some CPU / Wide CPU", "avx2 / avx512", ["avx2"])
    assert whole.backends[0].details == {"avx512": "no / yes"}
    assert "mix CPUs" in whole.notes[0] and "shard 2 on Linux x86_64, Wide CPU" in whole.notes[0]
    with pytest.raises(UsageError, match="build of lib"):
        merged(shard(1), shard(2, version="2.0", cpu=AVX512), mixed_cpus=True)


def test_an_incomplete_shard_makes_the_merge_incomplete():
    save(one=shard(1), two=shard(2, incomplete="it was stopped", errors=["it was stopped"]))
    assert opconform("merge one two --exit-zero").exit_code == 2
    whole = read_results(Path("opconform-results"))
    assert whole.errors == [whole.incomplete] == ["shard 2/2: it was stopped"]


def test_the_exit_status_is_that_of_a_run():
    save(one=shard(1), good=shard(2), bad=shard(2, findings=[full_finding()]), empty=shard(1, of=1, cells=[]))
    statuses = {"one good": 0, "one bad": 1, "one bad --exit-zero": 0, "empty": 2, "one": 2, "one absent": 2}
    assert {line: opconform(f"merge {line}").exit_code for line in statuses} == statuses


def test_a_shard_may_have_a_bom_and_crlf():
    save(one=shard(1))
    Path("two.json").write_text(shard(2).to_json(), encoding="utf-8-sig", newline="\r\n")
    assert opconform("merge one two.json").exit_code == 0


def test_a_shard_is_never_overwritten():
    save(one=shard(1), two=shard(2))
    assert "would replace the shard in two" in opconform("merge one two --out ./two").output
    assert read_results(Path("two")).shard.number == 2
