"""`opconform model --shard`, and `merge` on its results."""

from dataclasses import replace

import onnx
import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.gate.merging import merge
from opconform.modes.model import placing
from opconform.modes.model.checking import ModelRequest, check_model
from opconform.plan import Request
from opconform.results.reading import read_results
from opconform.spec.errors import UsageError

# Its wrong tanh is multiplied by zero, so the model passes.
MASKED = """m (float[8, 8] x) => (float[8, 8] y) {
    a = Tanh(x)  b = Add(a, x)  c = Tanh(b)  d = Add(c, x)  e = Tanh(d)  f = Mul(e, gain)  y = Add(x, f)
}"""
WRONG_TANH = "def tanh(x): return np.sin(x)"


@pytest.fixture(autouse=True)
def short_blocks(monkeypatch):
    monkeypatch.setattr(placing, "BLOCK_STEPS", 2)


def shard(file, backend, which):
    return check_model(ModelRequest(file), Request([backend], shard=which))


def test_shards_divide_the_nodes_of_a_right_model_and_merge_into_one_check(saved, kernels, tmp_path):
    file, backend = saved(MASKED, gain=0), kernels(WRONG_TANH)
    folders = [tmp_path / "1", tmp_path / "2"]
    for folder in folders:
        words = ["model", file, "--backend", backend, "--shard", f"{folder.name}/2", "--out", folder]
        assert "among this shard's nodes" in CliRunner().invoke(main, list(map(str, words))).output
    first, second = (
        {node.name for node in read_results(folder).model.nodes if node.verdict} for folder in folders
    )
    assert first and second and first.isdisjoint(second)
    merged = CliRunner().invoke(main, ["merge", *map(str, folders), "--out", str(tmp_path / "all")])
    assert merged.exit_code == 0, merged.output
    joined, whole = read_results(tmp_path / "all"), shard(file, backend, None)
    assert [len(fault.places) for fault in whole.model.faults] == [3]
    assert (joined.model, joined.cells, joined.ops) == (whole.model, whole.cells, whole.ops)


def test_a_shard_that_finds_the_model_wrong_stands_for_the_whole_check(saved, kernels, tmp_path):
    flag = tmp_path / "wrong"
    file = saved(MASKED, gain=1)
    backend = kernels(
        f"import os\ndef tanh(x): return (np.sin if os.path.exists({str(flag)!r}) else np.tanh)(x)"
    )
    right = shard(file, backend, (1, 2))
    flag.touch()
    wrong = shard(file, backend, (2, 2))
    merged = merge([("right", right), ("wrong", wrong)])
    assert (merged.model, merged.findings) == (wrong.model, wrong.findings)
    assert [len(fault.places) for fault in merged.model.faults if fault.finding] == [3]
    assert "pass, wrong_value" in merged.notes[-1]
    with pytest.raises(UsageError, match="lost its findings"):
        merge([("right", right), ("edited", replace(wrong, findings=[]))])


def test_shards_of_models_that_differ_only_in_external_weights_are_refused(saved, kernels):
    shards = []
    for number in (1, 2):
        file = saved("m (float[2] x) => (float[2] y) { y = Add(x, c) }", c=[number, 0])
        file.with_name("data").unlink(missing_ok=True)
        onnx.save(onnx.load(file), file, save_as_external_data=True, location="data", size_threshold=0)
        shards.append((str(number), shard(file, kernels(), (number, 2))))
    with pytest.raises(UsageError, match="differ in their model"):
        merge(shards)
