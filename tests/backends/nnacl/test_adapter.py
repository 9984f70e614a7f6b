"""Starting the backend, and what it says that it reaches."""

from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from opconform.backends import bindings
from opconform.backends.nnacl import adapter, builds
from opconform.backends.nnacl.download import NNACL_VERSION, OLD_VERSION, nnacl_library
from opconform.backends.nnacl.op_types import NODE_ROUTES
from opconform.backends.protocol import Setup, UnavailableError
from opconform.workers import Launch, Worker

PLAIN = [route for binding in adapter.plain_kernels() for route in binding.routes]
AVX_BUILD = SimpleNamespace(**{builds.AVX_MARK: None})
ARM64_BUILD = SimpleNamespace(**{builds.ARM64_MARK: None})


def describe_file(path):
    with Worker(Launch("nnacl", Setup.of({"nnacl-library": path}))) as worker:
        return worker.describe()


def test_the_pinned_library_serves_every_binding(describe):
    info = describe("nnacl")
    assert info.identity.version == NNACL_VERSION
    # Only x86 builds say whether they use AVX-512.
    build = AVX_BUILD if "avx512" in info.identity.details else ARM64_BUILD
    plain = [route for route in PLAIN if builds.suits_the_build(build, route)]
    assert len({(route.op, route.kind, route.name) for route in info.routes}) == len(NODE_ROUTES) + len(plain)
    assert info.identity.pinned


@pytest.mark.parametrize("path", adapter.KERNELS, ids=lambda path: path.stem)
def test_a_shipped_binding_passes_the_checks_that_a_users_gets(path, library):
    assert bindings.check(path, library) is None


def test_the_old_release_is_fetched_by_its_number_and_is_not_pinned(describe):
    describe("nnacl")
    info = describe_file(nnacl_library(Setup.of({"nnacl-library": Path(OLD_VERSION)})))
    assert (info.identity.version, info.identity.pinned) == (OLD_VERSION, False)
    assert {"ReduceMax", "SoftmaxLastAxis"} <= {route.name for route in info.routes}
    assert "older than" in info.lacks["top_k", "forward"]


def test_reach(describe):
    ops = Counter(kind for _, kind in {(route.op, route.kind) for route in describe("nnacl").routes})
    assert ops["forward"] >= 70
    assert ops["gradient"] >= 20
    assert ops["infer"] >= 50


def test_unbound_ops_come_from_the_library(describe):
    unbound = describe("nnacl").unbound
    assert "MfccInferShape" in unbound
    assert "SoftMaxInferShape" not in unbound


def test_another_build_has_no_version_and_loses_only_the_routes_it_cannot_serve(describe, tmp_path):
    pinned = describe("nnacl")
    changed = tmp_path / "libnnacl.so"
    changed.write_bytes(nnacl_library(Setup()).read_bytes().replace(b"ElementAbsGrad\0", b"ElementAbsGone\0"))
    info = describe_file(changed)
    assert info.identity.version.startswith("unknown")
    assert not info.identity.pinned
    assert [route.name for route in pinned.routes if route not in info.routes] == ["ElementAbsGrad"]
    assert info.lacks["abs", "gradient"] == "this libnnacl does not export ElementAbsGrad"


def test_an_old_build_is_not_given_structures():
    old = SimpleNamespace(Softmax=None, SoftmaxLastAxis=None)
    obstacles = {route.name: adapter.obstacle(old, route) for route in PLAIN if route.op == "softmax"}
    assert "older than" in obstacles["Softmax"]
    assert obstacles["SoftmaxLastAxis"] is None


@pytest.mark.parametrize(
    ("build", "one_sequence", "has_tiles_of_12"),
    [
        (AVX_BUILD, "Lstm/one sequence", False),
        (ARM64_BUILD, "Lstm/unpacked r", True),
        (SimpleNamespace(), "Lstm/unpacked r", False),
    ],
    ids=["avx", "arm64", "plain"],
)
def test_a_build_is_given_operands_packed_for_it(build, one_sequence, has_tiles_of_12):
    suited = [route for route in PLAIN if builds.suits_the_build(build, route)]
    assert [route.name for route in suited if route.op == "lstm"] == ["Lstm", one_sequence]
    assert any(route.name == "MatMulOpt" for route in suited) == has_tiles_of_12


def test_a_file_that_is_no_library_is_unavailable(tmp_path):
    (tmp_path / "notes.txt").write_text("not a library")
    with pytest.raises(UnavailableError, match=r"Cannot load .*notes\.txt.*--nnacl-library"):
        describe_file(tmp_path / "notes.txt")


def test_another_library_is_unavailable():
    with pytest.raises(UnavailableError, match="is not libnnacl"):
        describe_file(Path(np.random.bit_generator.__file__))
