"""An op with every kind of option, through the lint, the generator and a user's kernels."""

import json
import subprocess
import sys

import numpy as np
import pytest

import opconform
from opconform.cases.case import options_used
from opconform.cases.case_text import case_file_text
from opconform.cases.files import read_case_file
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.library import open_library
from opconform.cli.main import main
from opconform.spec.errors import SpecError

OLD = """\
op: affine
types: {T: [float32]}
inputs:
  x: {dtype: T}
attrs:
  power: {type: int, default: 1}
  side: {type: str, choices: [same, negated], default: same}
assumes:
  small_power: power in [1, 2]
outputs:
  y: {dtype: T, shape: shape(x)}
define:
  y: (x if power == 1 else x * x) * (1 if side == 'same' else -1)
draw:
  x: tensor(any_shape(1, 2), -9, 9)
  power: one_of(1, 2)
"""
NEW = """\
op: affine
types: {T: [float32]}
inputs:
  x: {dtype: T}
  weight: {dtype: T, optional: true}
  bias: {dtype: T, optional: true}
attrs:
  power: {type: int, default: 1}
  side: {type: str, choices: [same, negated], optional_choices: [doubled], default: same}
  shift: {type: float, optional: true}
  halved: {type: bool, default: false, optional: true}
requires:
  weight_fits: not given(weight) or shape(weight) == shape(x)
  bias_fits: not given(bias) or shape(bias) == shape(x)[-1:]
assumes:
  small_power: power in [0, 1, 2]
extensions:
  power_zero: power == 0
outputs:
  y: {dtype: T, shape: shape(x)}
define:
  factor: "{'same': 1, 'negated': -1, 'doubled': 2}[side] / (2 if halved else 1)"
  raised: "[x * 0 + 1, x, x * x][power] * factor"
  weighted: raised * weight if given(weight) else raised
  biased: weighted + bias if given(bias) else weighted
  y: biased + shift if given(shift) else biased
gradient:
  inner: dy * weight if given(weight) else dy
  x: inner * factor * [x * 0, x * 0 + 1, x * 2][power]
  of_weight: weight * 0 + raised
  weight: dy * of_weight
  bias: dy
draw:
  x: tensor(any_shape(1, 2), -9, 9)
  power: 0 if power_zero else one_of(1, 2)
  weight: tensor(shape(x), -9, 9)
  bias: tensor(shape(x)[-1:], -9, 9)
examples:
  - given: {x: [1, 2], bias: [10, 20], dy: [1, 1]}
    expect: {y: [11, 22]}
    gradient: {bias: [1, 1]}
"""
PLAIN = """
def affine(x, power, side, **rest):
    assert not rest and power > 0
    return x**power * {"same": 1, "negated": -1}[side]
"""
WITH_BIAS = """
def affine(x, power, side, bias):
    if bias is not None and bias.shape != x.shape[-1:]:
        raise ValueError("bias")
    y = x**power * {"same": 1, "negated": -1}[side]
    return y if bias is None else y + bias

def affine_vjp(dy, x, power, side, bias):
    dx = dy * (x * 2 if power == 2 else x * 0 + 1) * {"same": 1, "negated": -1}[side]
    return dx, dy.sum(tuple(range(dy.ndim - 1)))
"""


@pytest.fixture
def spec_file(tmp_path):
    (tmp_path / "affine.yaml").write_text(NEW)
    return tmp_path / "affine.yaml"


@pytest.fixture
def checked(tmp_path, spec_file):
    def checked(source, *checks):
        (tmp_path / "kernels.py").write_text(source)
        return opconform.run(
            [tmp_path / "kernels.py"], specs=[spec_file], ops=["affine"], checks=checks, jobs=1
        )

    return checked


@pytest.fixture
def command(tmp_path, spec_file, monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.chdir(tmp_path)
        with pytest.raises(SystemExit) as stop:
            main([*arguments, "--specs", str(spec_file)])
        return stop.value.code, "".join(capsys.readouterr())

    return command


def drawn(library, count=200):
    return [valid_case(library, CaseId(3, "affine", "forward", "float32", i)) for i in range(count)]


def test_the_spec_passes_lint(spec_file):
    with pytest.raises(SystemExit, match="0"):
        main(["lint", str(spec_file)])


def test_each_option_is_drawn_alone_or_with_others_and_sometimes_none(spec_file):
    library = open_library([spec_file])
    used = [frozenset(options_used(library["affine"], case)) for case in drawn(library)]
    assert frozenset().union(*used) == {"weight", "bias", "shift", "halved", "power_zero", "side=doubled"}
    assert {each & {"weight", "bias"} for each in used} == set(
        map(frozenset, [(), ["weight"], ["bias"], ["weight", "bias"]])
    )
    assert frozenset() in used


def test_an_optional_input_leaves_the_cases_without_it_as_they_were(tmp_path):
    gained = OLD.replace("attrs:", "  bias: {dtype: T, optional: true}\nattrs:") + "  bias: tensor([])\n"
    libraries = []
    for name, text in (("old", OLD), ("gained", gained)):
        (tmp_path / f"{name}.yaml").write_text(text)
        libraries.append(open_library([tmp_path / f"{name}.yaml"]).without("affine", ("bias",)))
    old, new = ([(case.attrs, case.inputs[0].tobytes()) for case in drawn(each)] for each in libraries)
    assert old == new


def test_a_rule_about_an_option_takes_no_turn_for_a_kernel_without_it(library):
    assert "dilations_positive" in library["max_pool2d"].requires
    rules = library.without("max_pool2d", ("dilations",))["max_pool2d"].requires
    assert list(rules) == ["four_dims", "kernel_positive", "strides_positive"]
    assert "bias_matches" not in library.without("conv2d", ("bias",))["conv2d"].requires


def test_a_kernel_that_names_no_option_gets_none_and_as_many_cases(checked):
    results = checked(PLAIN, "forward")
    assert results.notes == [
        "kernels does not name these options, so they were not checked: "
        "affine with weight, bias, shift, halved, power_zero, side=doubled"
    ]
    (cell,) = results.cells
    (counts,) = cell.routes["affine"].values()
    assert counts.keys() <= {"pass", "unjudged"}
    assert sum(counts.values()) >= 200


def test_a_kernel_gets_the_option_that_it_names(checked):
    assert not checked(WITH_BIAS, "forward", "gradient", "invalid").findings


def test_a_fault_that_needs_the_option_is_shrunk_with_it_and_reproduced(checked, tmp_path):
    (finding,) = checked(WITH_BIAS.replace("y + bias", "y - bias"), "forward").findings
    assert finding.condition == "given(bias)"
    assert [x.name for x in finding.case.inputs] == ["x", "bias"]
    (tmp_path / "shown.py").write_text(finding.reproducer.source)
    assert subprocess.run([sys.executable, tmp_path / "shown.py"], check=False).returncode == 1
    (tmp_path / "kernels.py").write_text(WITH_BIAS)
    assert subprocess.run([sys.executable, tmp_path / "shown.py"], check=False).returncode == 0


def test_a_listed_choice_reaches_the_kernel(checked):
    (finding,) = checked(f'OPTIONS = {{"affine": ["side=doubled"]}}\n{PLAIN}', "forward").findings
    assert finding.case.attrs["side"] == "doubled"


def test_a_case_file_keeps_which_options_are_given(spec_file, tmp_path):
    library = open_library([spec_file])
    for case in drawn(library, 30):
        (tmp_path / "case.yaml").write_text(case_file_text(library["affine"], case, "forward"))
        read = read_case_file(tmp_path / "case.yaml", library).case
        assert (read.given, read.attrs, read.omitted) == (case.given, case.attrs, case.omitted)


def test_the_api_takes_an_optional_input_by_keyword(spec_file):
    affine, x = opconform.load_specs(spec_file)["affine"], np.float32([1, 2])
    assert affine.evaluate(x, bias=x, weight=None)[0].value.tolist() == [2, 4]
    assert affine.judge(x * x, x, weight=x)
    assert not affine.judge(x, x, weight=x)
    assert affine.infer("float32[4,2]", bias="float32[2]")[0].shape == (4, 2)


def test_an_optional_input_before_a_required_one_is_refused(tmp_path):
    (tmp_path / "affine.yaml").write_text(OLD.replace("inputs:", "inputs:\n  w: {dtype: T, optional: true}"))
    with pytest.raises(SpecError, match=r"affine.yaml:4: 'w' is optional, so it belongs after"):
        open_library([tmp_path / "affine.yaml"])


def test_a_limit_can_ask_for_an_option(checked):
    source = f'LIMITS = {{"affine": ["given(bias)"]}}\n{WITH_BIAS.replace("y if bias is None else ", "")}'
    results = checked(source, "forward")
    assert not results.findings
    assert results.cells[0].routes["affine"]["float32"]["pass"] > 180


def test_a_kernel_that_drops_an_accepted_option_fails_the_gate(command, tmp_path):
    options = ["--backend", "kernels.py", "--check", "forward", "--jobs", "1", "--known", "known"]
    (tmp_path / "kernels.py").write_text(WITH_BIAS)
    assert command("accept", *options)[0] == 0
    assert command("run", *options)[0] == 0
    (tmp_path / "kernels.py").write_text(PLAIN)
    status, printed = command("run", *options)
    assert (status, "no longer takes bias" in printed) == (1, True)


def test_a_workload_names_an_optional_input_among_its_shapes(command, tmp_path):
    (tmp_path / "calls.yaml").write_text("calls:\n  - {op: affine, shapes: {bias: [300], x: [2, 300]}}\n")
    options = ["--backend", "kernels.py", "--check", "forward", "--jobs", "1", "--workload", "calls.yaml"]
    for source, status in ((WITH_BIAS, 0), (WITH_BIAS.replace("y + bias", "y"), 1), (PLAIN, 2)):
        (tmp_path / "kernels.py").write_text(source)
        assert command("run", *options)[0] == status


def test_infer_takes_an_optional_input_by_name(command):
    assert command("infer", "affine", "float32[4,2]", "bias=float32[2]") == (0, "y: float32[4,2]\n")
    assert "bias_fits" in command("infer", "affine", "float32[4,2]", "bias=float32[4]")[1]


@pytest.mark.parametrize(("asked", "names"), [([], {"x"}), (["--option", "bias"], {"x", "bias"})])
def test_an_export_has_only_the_options_that_are_asked_for(command, tmp_path, asked, names):
    assert command("export", "--op", "affine", "--cases", "20", "--out", "cases", *asked)[0] == 0
    entries = json.loads((tmp_path / "cases/manifest.json").read_text())["cases"]
    assert {x["name"] for entry in entries for x in entry["inputs"]} == names
    for entry in entries:
        x, *bias = (np.load(tmp_path / "cases" / each["file"]) for each in entry["inputs"])
        y = x ** entry["attrs"]["power"] * {"same": 1, "negated": -1}[entry["attrs"]["side"]]
        np.save(tmp_path / "cases" / entry["outputs"][0]["file"], y + bias[0] if bias else y)
    (tmp_path / "cases/outputs/log.txt").write_text("".join(f"{entry['id']} ok\n" for entry in entries))
    assert command("judge", "cases")[0] == 0


def test_a_listed_low_bit_dtype_is_recorded_as_an_option(check_kernels):
    source = 'DTYPES = ["float32", "int4"]\ndef cast(x, dtype): return x.astype(dtype)'
    (cell,) = check_kernels(source, ops=["cast"], cases=1).cells
    assert cell.terms["cast"].options == ["dtype=int4"]
