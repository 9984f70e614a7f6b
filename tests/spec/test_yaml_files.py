import os
from pathlib import Path

import pytest

from opconform.cases.files import case_files
from opconform.cases.library import open_library
from opconform.known import known_files
from opconform.spec.errors import UsageError
from opconform.spec.files import spec_files

SPEC = """\
op: doubled
types: {T: [float32]}
inputs: {x: {dtype: T}}
outputs: {y: {dtype: T, shape: shape(x)}}
define: {y: x + x}
"""


@pytest.fixture(
    params=[spec_files, case_files, lambda path: known_files([path])], ids=["specs", "cases", "known"]
)
def listed(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("top/a.yaml", "elsewhere/deep/B.YML"):
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(SPEC)
    return lambda: list(map(str, request.param(Path("top"))))


def test_links_are_followed_and_each_folder_is_read_once(listed):
    Path("top/linked").symlink_to("../elsewhere")
    Path("top/twice").symlink_to("../elsewhere")
    Path("elsewhere/back").symlink_to("../top")
    Path("top/.#a.yaml").symlink_to("an editor's lock")
    assert listed() == ["top/a.yaml", "top/linked/deep/B.YML"]


@pytest.mark.parametrize("name", ["more", "b.yaml"])
@pytest.mark.parametrize(("target", "message"), [("gone", "a link to gone"), (None, "symbolic links")])
def test_a_link_that_leads_nowhere_is_an_error(listed, name, target, message):
    Path("top", name).symlink_to(target or name)
    with pytest.raises(UsageError, match=f"top/{name}: .*{message}"):
        listed()


def test_a_folder_that_cannot_be_read_is_an_error(listed, monkeypatch):
    Path("top/locked").mkdir()
    iterdir = Path.iterdir

    def refusing(path):
        # Permissions do not stop root, who may be running the tests.
        if path.name == "locked":
            raise PermissionError(13, "Permission denied", str(path))
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    with pytest.raises(UsageError, match="top/locked: Permission denied"):
        listed()


def test_a_pipe_is_not_waited_on(listed):
    os.mkfifo("top/b.yaml")
    with pytest.raises(UsageError, match="not a regular file"):
        listed()


@pytest.mark.parametrize(
    "text",
    [
        SPEC.replace("types", "typs").replace("outputs", "ouputs").replace("define", "defne"),
        "op: unfinished\ninputs: {x: {dtype: float32}}",
        "op: unfinished\ninputs: {x: T}\nfaults: []",
        "name: something else",
    ],
)
def test_a_file_that_is_not_plainly_of_another_kind_is_read_as_a_spec(tmp_path, text):
    (tmp_path / "good.yaml").write_text(SPEC)
    (tmp_path / "odd.yaml").write_text(text)
    with pytest.raises(UsageError, match=r"odd\.yaml:\d"):
        open_library([tmp_path])


def test_our_other_kinds_of_file_may_lie_among_specs(tmp_path):
    for name, text in {
        "spec": SPEC,
        "case": "{op: add, check: forward, inputs: {a: [1], b: {dtype: float32, values: [2]}}}",
        "known": "{format: 1, faults: []}",
        "binding": "{library: libk.so, ops: {}}",
    }.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    assert spec_files(tmp_path) == [tmp_path / "spec.yaml"]
