import json
import shutil

import ml_dtypes
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from opconform.cases.files import read_case_file
from opconform.cases.generator import CaseId, valid_case
from opconform.cli.commands import judge
from opconform.gate.status import exit_status
from opconform.modes.devices.export import Export, export
from opconform.modes.devices.judging import Device, judge_device
from opconform.results.reading import read_results
from opconform.spec.errors import UsageError


def softmax(x, axis):
    e = np.exp(x.astype(float) - x.max(axis, keepdims=True, initial=-np.inf))
    return [(e / e.sum(axis, keepdims=True)).astype(x.dtype)]


def last_axis_softmax(x, axis):
    return softmax(x, -1)


def cases_of(folder):
    return json.loads((folder / "manifest.json").read_text())["cases"]


def run_device(folder, kernel):
    """As docs/reference/exports.md tells a harness to. A kernel may return a status in place of arrays."""

    def load(tensor):
        array = np.load(folder / tensor["file"])
        return array.view(ml_dtypes.bfloat16) if tensor["dtype"] == "bfloat16" else array

    lines = []
    for case in cases_of(folder):
        with np.errstate(all="ignore"):
            answer = kernel(*map(load, case["dy"] + case["inputs"]), **case["attrs"])
        for tensor, array in zip(case["outputs"], () if isinstance(answer, str) else answer, strict=False):
            np.save(
                folder / tensor["file"], array.view(np.uint16) if tensor["dtype"] == "bfloat16" else array
            )
        lines.append(f"{case['id']} {answer if isinstance(answer, str) else 'ok'}\n")
    (folder / "outputs/log.txt").write_text("".join(lines))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "phone"


@pytest.fixture
def judged(folder, library):
    return lambda **options: judge_device(Device(folder, **options), library).results


@pytest.fixture
def passing(folder, judged):
    """The manifest's cases, all answered rightly."""
    export(Export(["softmax"], cases=4), folder)
    run_device(folder, softmax)
    assert judged().counts() == {"pass": 4}
    return cases_of(folder)


def test_an_export_holds_the_cases_of_a_run(folder, library):
    export(Export(["softmax"], cases=5, seed=3), folder)
    for case in cases_of(folder):
        (x,) = valid_case(library, CaseId(3, "softmax", "forward", "float32", case["index"])).inputs
        np.testing.assert_array_equal(np.load(folder / case["inputs"][0]["file"]), x, strict=True)
    assert case["index"] == 4


def test_an_export_overwrites_nothing_and_is_never_empty(folder, passing):
    with pytest.raises(UsageError, match="is not empty"):
        export(Export(["relu"]), folder)
    with pytest.raises(UsageError, match="none of these ops"):
        export(Export(["argmax"], ["gradient"]), folder / "other")
    with pytest.raises(UsageError, match="did you mean 'float16'"):
        export(Export(["relu"], dtypes=["flaot16"]), folder / "other")


def test_every_op_and_check_is_read_back_as_it_was_exported(folder, judged):
    count = len(export(Export(checks=["forward", "gradient", "invalid"], cases=1), folder).entries)
    run_device(folder, lambda *inputs, **attrs: "unsupported no kernel")
    results = judged()
    assert (results.errors, results.counts(), exit_status(results)) == ([], {"unsupported": count}, 2)


def test_bfloat16_travels_as_its_bits(folder, judged):
    export(Export(["softmax"], dtypes=["bfloat16"], cases=10), folder)
    assert np.load(folder / cases_of(folder)[0]["inputs"][0]["file"]).dtype == np.uint16
    run_device(folder, softmax)
    results = judged()
    assert (exit_status(results), results.judged > 5) == (0, True)


def test_two_bugs_are_two_findings_with_conditions_and_case_files(folder, judged, library, tmp_path):
    export(Export(["softmax"], cases=120), folder)
    run_device(folder, lambda x, axis: "crashed SIGSEGV" if x.ndim >= 5 else last_axis_softmax(x, axis))
    results = judged()
    by_verdict = {finding.verdict: finding for finding in results.findings}
    crash, wrong = by_verdict["crash"], by_verdict["wrong_value"]
    assert (len(results.findings), exit_status(results)) == (2, 1)
    assert ("rank(x)" in crash.condition, crash.message) == (True, "SIGSEGV")
    assert "axis" in wrong.condition
    assert wrong.got[0].wrong
    assert crash.count + wrong.count == results.judged - results.counts()["pass"]
    (tmp_path / "case.yaml").write_text(wrong.case_file)
    assert list(read_case_file(tmp_path / "case.yaml", library).case.inputs[0].shape) == wrong.got[0].shape


@pytest.mark.parametrize(
    ("check", "status", "verdict"),
    [
        ("forward", "started", "crash"),
        ("forward", "timeout", "timeout"),
        ("forward", "corrupted the canary died", "corrupted"),
        ("forward", "REFUSED", "rejected"),
        ("invalid", "refused bad axis", "pass"),
        ("invalid", "ok", "accepted"),
        ("invalid", "crashed", "crash"),
    ],
)
def test_a_status_gives_its_verdict(folder, judged, check, status, verdict):
    export(Export(["softmax"], [check], cases=2), folder)
    run_device(folder, lambda x, axis: status)
    results = judged()
    assert (results.counts(), exit_status(results)) == ({verdict: 2}, int(verdict != "pass"))


def test_an_outputs_dtype_and_shape_are_judged(folder, judged, passing):
    first, second = (folder / case["outputs"][0]["file"] for case in passing[:2])
    np.save(first, np.load(first).astype(np.float64))
    np.save(second, np.load(second)[None])
    assert judged().counts() == {"pass": 2, "wrong_dtype": 1, "wrong_shape": 1}


def test_a_device_is_held_to_one_convention(folder, judged):
    export(Export(["maximum"], ["gradient"], cases=60), folder)

    def gradient(dy, a, b):
        shares = [np.where(won, dy, 0) for won in (a >= b, a < b)]
        shares = [
            share.sum(tuple(range(share.ndim - x.ndim))) for share, x in zip(shares, (a, b), strict=True)
        ]
        ones = [tuple(i for i, size in enumerate(x.shape) if size == 1) for x in (a, b)]
        return [np.asarray(share.sum(axes, keepdims=True)) for share, axes in zip(shares, ones, strict=True)]

    run_device(folder, gradient)
    results = judged()
    assert "wrong_value" not in results.counts()
    assert results.cells[0].conventions == {"files": {"tie_gradient": "first"}}
    held = judged(conventions={"tie_gradient": "first", "maximum.tie_gradient": "split"})
    assert any("tie_gradient: split" in f.case_file for f in held.findings if f.verdict == "wrong_value")
    with pytest.raises(UsageError, match="did you mean 'first'"):
        judged(conventions={"tie_gradient": "frist"})


def test_a_gradient_is_left_out_only_if_the_log_says_so(folder, judged):
    export(Export(["add"], ["gradient"], cases=1), folder)
    run_device(folder, lambda dy, a, b: [np.zeros_like(a)])
    assert judged().counts() == {"skipped": 1}
    run_device(folder, lambda dy, a, b: "lacks db")
    assert judged().counts() == {"wrong_value": 1}
    run_device(folder, lambda dy, a, b: "lacks dz")
    with pytest.raises(UsageError, match=r"log\.txt:1: the case has no gradient 'dz'"):
        judged()


@pytest.mark.parametrize(
    ("part", "damage", "message"),
    [
        ("outputs", None, "is missing"),
        ("outputs", lambda content: b"", "is empty"),
        ("outputs", lambda content: content[:-1], "is truncated"),
        ("outputs", lambda content: content[128:], "is not in the .npy format"),
        ("inputs", None, "is missing"),
        ("inputs", lambda content: content[:-4] + b"\1\2\3\4", "is not what was exported"),
    ],
)
def test_a_damaged_file_is_never_a_pass(folder, judged, passing, part, damage, message):
    path = max((folder / case[part][0]["file"] for case in passing), key=lambda path: path.stat().st_size)
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    results = judged()
    assert (results.counts(), exit_status(results, exit_zero=True)) == ({"pass": 3, "skipped": 1}, 2)
    assert f"{path.name} {message}" in results.errors[0]


def test_outputs_of_an_earlier_run_are_never_a_pass(folder, judged, passing, tmp_path):
    log = folder / "outputs/log.txt"
    whole = log.read_text()
    log.write_text(f"{passing[0]['id']} ok\n")
    results = judged()
    assert (results.counts(), exit_status(results)) == ({"pass": 1, "skipped": 3}, 2)
    log.write_text(f"{whole}{passing[0]['id']} started\n")
    with pytest.raises(UsageError, match=r"log\.txt:5: .* is already 'ok' on line 1"):
        judged()
    log.unlink()
    with pytest.raises(UsageError, match=r"log\.txt is missing"):
        judged()


def test_outputs_of_another_export_are_never_a_pass(folder, judged, passing, tmp_path):
    old = folder.rename(tmp_path / "old")
    export(Export(["softmax"], cases=4, seed=1), folder)
    shutil.copytree(old / "outputs", folder / "outputs", dirs_exist_ok=True)
    with pytest.raises(UsageError, match="belongs to another export"):
        judged()


def test_a_log_from_windows_reads_like_a_clean_one(folder, judged, passing):
    lines = ["# run 1", *(f"{case['id']}\t{word} " for case in passing for word in ("started", "OK")), ""]
    (folder / "outputs/log.txt").write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    assert judged().counts() == {"pass": 4}


def edit_manifest(folder, edit):
    manifest = json.loads((folder / "manifest.json").read_text())
    edit(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_an_edited_case_is_not_judged(folder, judged, passing):
    edit_manifest(folder, lambda manifest: manifest["cases"][0].update(attrs={"axis": -9}, omitted=[]))
    edit_manifest(folder, lambda manifest: manifest["cases"][1].update(outputs=[]))
    results = judged()
    assert (results.counts(), exit_status(results)) == ({"pass": 2, "skipped": 2}, 2)


@pytest.mark.parametrize("path", ["../x.npy", "/x.npy", "outputs/../../x.npy"])
def test_a_manifest_cannot_point_outside_its_folder(folder, judged, passing, path):
    edit_manifest(folder, lambda manifest: manifest["cases"][0]["outputs"][0].update(file=path))
    with pytest.raises(UsageError, match="of this folder"):
        judged()


def test_a_link_cannot_point_outside_the_folder(folder, judged, passing, tmp_path):
    path = folder / passing[0]["outputs"][0]["file"]
    path.symlink_to(path.rename(tmp_path / "elsewhere.npy"))
    with pytest.raises(UsageError, match="leads outside"):
        judged()


JSON = st.recursive(
    st.sampled_from(
        [None, True, -1, 2**70, 0.5, "", "nan", "relu", "gradient", "invalid", "inputs/", "inputs/\0"]
    ),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["axis", "file"]), inner),
    max_leaves=3,
)


@settings(
    max_examples=150, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
@given(data=st.data())
def test_any_manifest_gives_results_or_our_error(folder, judged, passing, data):
    original = (folder / "manifest.json").read_text()

    def edit(manifest):
        case = manifest["cases"][0]
        target = data.draw(
            st.sampled_from([manifest, case, case["attrs"], case["inputs"][0], case["outputs"][0]])
        )
        target[data.draw(st.sampled_from(sorted(target)))] = data.draw(JSON)

    try:
        edit_manifest(folder, edit)
        assert judged().findings == []
    except UsageError as error:
        assert str(folder) in str(error)
    finally:
        (folder / "manifest.json").write_text(original)


def test_the_gate_goes_from_new_to_known_to_fixed(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def status(*options):
        return (
            CliRunner()
            .invoke(judge.command, ["phone", "--name", "pixel", *options], catch_exceptions=False)
            .exit_code
        )

    export(Export(["softmax"], cases=60), folder)
    run_device(folder, last_axis_softmax)
    assert [status(), status("--accept"), status("--strict"), status("--no-known")] == [1, 0, 0, 1]
    assert read_results(tmp_path / "opconform-results").backends[0].name == "pixel"
    run_device(folder, lambda x, axis: "crashed" if x.ndim == 3 else last_axis_softmax(x, axis))
    assert status() == 1
    run_device(folder, softmax)
    assert [status(), status("--strict")] == [0, 1]
