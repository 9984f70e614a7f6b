"""Format 1 of the files that commands write: results, exports and sweeps."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from opconform.results.reading import read_results
from opconform.results.sweep import Sweep


def stored(path):
    return json.loads(Path(path).read_text())


def lost(old, new, path="$"):
    """Where `new` lacks a value of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for key in old for place in lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            place for index, item in enumerate(old) for place in lost(item, new[index], f"{path}[{index}]")
        ]
    return [] if old == new else [path]


@pytest.mark.parametrize("name", ["run", "fuzz", "shard1", "shard2"])
def test_results_lose_no_value(name):
    opened = read_results(Path("results", name))
    assert lost(stored(f"results/{name}/results.json"), json.loads(opened.to_json())) == []
    assert opened.fuzzed == (name == "fuzz")


def test_results_are_reported_with_their_cases_and_reproducers(opconform):
    assert "2 known faults, 1 new" in opconform("report results/run --format summary")
    opconform("report results/run --out pages")
    for finding in stored("results/run/results.json")["findings"]:
        program = finding["reproducer"]
        assert Path("pages/findings", program["filename"]).read_text("utf-8") == program["source"]
        assert Path(f"pages/findings/{finding['id']}.yaml").read_text("utf-8") == finding["case_file"]


def test_shards_merge_into_the_whole_run(results_of):
    merged, whole = results_of("merge results/shard1 results/shard2", 1), stored("results/run/results.json")
    assert lost(whole["cells"], merged["cells"]) == []
    assert lost(*({f["id"]: f for f in run["findings"]} for run in (whole, merged))) == []


def test_stored_results_are_a_baseline(opconform, results_of):
    line = "run --backend acme.py --op softmax --op square --op abs --check forward --known known.yaml"
    results_of(f"{line} --cases 20 --jobs 1", exits=1)
    assert "3 findings in both" in opconform("diff results/run out")
    assert "1 finding in both" in opconform("diff results/fuzz out", exits=1)


def test_stored_findings_can_be_accepted(opconform):
    opconform("accept results/run --backend acme.py --known known.yaml --jobs 1")
    line = "run --backend acme.py --op square --check forward --cases 20 --jobs 1 --known known.yaml"
    assert "1 known fault, 0 new" in opconform(line)


def test_an_export_is_judged(results_of):
    results = results_of("judge export", exits=1)
    assert {cell["check"]: cell["counts"] for cell in results["cells"]} == {
        "forward": {"pass": 2, "wrong_value": 1, "crash": 1},
        "gradient": {"pass": 3, "unsupported": 1},
        "invalid": {"pass": 3, "accepted": 1},
    }
    assert (results["seed"], results["cases"], results["errors"]) == (3, 4, [])


@pytest.mark.parametrize(("build", "known"), [("4.1", True), ("4.2", False)])
def test_a_devices_known_faults_hold_for_their_build(results_of, build, known):
    line = f"judge export --name phone --build {build} --known known-device.yaml --strict"
    findings = results_of(line, exits=0 if known else 1)["findings"]
    assert [finding["known"] for finding in findings] == [known] * 3


@pytest.mark.parametrize("name", ["finished", "unfinished"])
def test_a_sweep_loses_no_value(name):
    data = stored(f"sweep/{name}/sweep.json")
    assert lost(data, json.loads(msgspec.convert(data, Sweep).to_json())) == []


def test_a_sweeps_command_and_cases_give_what_it_stored(opconform):
    old = stored("sweep/finished/sweep.json")
    opconform(f"{old['command'].removeprefix('opconform ')} --jobs 1 --out out", exits=1)
    assert lost(old["routes"], stored("out/sweeps/floor-float32-range/sweep.json")["routes"]) == []
    for name, text in old["cases"].items():
        Path(name).write_text(text)
    assert "3 wrong_value" in opconform(f"replay {' '.join(old['cases'])} --backend acme.py", exits=1)


def test_saved_progress_is_read_and_kept(opconform):
    """Only the installation that saved it may go on from it, so a later one names that as the difference."""
    folder = shutil.copytree("sweep/unfinished", "out/sweeps/floor-float32-range")
    line = "sweep floor --backend acme.py --range 1 1e30 --length 128 --no-known --jobs 1 --out out"
    refusal = opconform(line, exits=2)
    assert "holds an unfinished sweep that differs in" in refusal
    assert "the length of a call" in refusal
    assert stored(f"{folder}/progress.json") == stored("sweep/unfinished/progress.json")
