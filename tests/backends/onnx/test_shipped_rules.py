"""The shipped rules of the runtimes that read ONNX. Each rule's own case is run with its op."""

import platform

import pytest

from opconform.backends.declaration import SHIPPED
from opconform.known import rules_of
from opconform.modes.run import run
from opconform.plan import Request


@pytest.mark.parametrize(
    ("backend", "severities"),
    [
        ("onnxruntime", {"sign": "intended", "sigmoid": "bug", "reduce_any": "edge"}),
        ("openvino", {"relu6": "intended", "softplus": "bug"}),
    ],
)
def test_they_explain_a_run(describe, backend, severities):
    if platform.machine() != "x86_64" or not describe(backend).identity.pinned:
        pytest.skip("the rules are for the pinned release on x86-64")
    results = run(Request([backend], list(severities), ["forward"], jobs=1))
    assert results.errors == results.absent == []
    assert all(finding.known for finding in results.findings)
    assert {finding.op: finding.severity for finding in results.findings} == severities


@pytest.mark.parametrize("backend", ["onnxruntime", "openvino"])
def test_each_has_a_version_a_cause_and_a_source(library, backend):
    rules = rules_of(library, backend, [SHIPPED / backend])
    assert len(rules) > 100
    assert [rule.where for rule in rules if not (rule.versions and rule.cause and rule.source)] == []
