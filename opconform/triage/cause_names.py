"""Which findings have one root cause.

A rule can say so. Otherwise the shrunk case is the evidence: sibling ops whose failures shrink to the same
case most likely share the code that is at fault. Their learnt conditions are less alike, since one boundary
has many wordings. The name depends on nothing else in the run, so shards agree.
"""

import hashlib
import re

from opconform.cases.case import Case
from opconform.graphs.subgraphs import wiring
from opconform.known import FaultRule
from opconform.results.names import plain_name
from opconform.spec.condition import ALWAYS

OPS_NAMED = 3
# Any two bugs that strike always, or in a whole dtype, shrink to the same case.
_DTYPE_TEST = re.compile(r"dtype\([^()]*\) *(==|!=|in|not in) *(\[[^\]]*\]|\([^)]*\)|\S+)")
_CONNECTIVES = re.compile(r"\b(and|or|not)\b|[() ]")


def stated_cause(rule: FaultRule) -> str:
    """Empty for a rule that names none."""
    return plain_name(f"{rule.backend}-{rule.cause}") if rule.cause else ""


def cause_name(rule: FaultRule, case: Case, family: str) -> str:
    """`family` is that of its op. The name is empty where nothing ties the fault to another."""
    if rule.cause:
        return stated_cause(rule)
    if case.graph:
        digest = hashlib.sha256(wiring(case.graph).encode()).hexdigest()[:6]
        return f"{plain_name('-'.join([rule.backend, *sorted(case.graph.ops)[:OPS_NAMED]]))}-{digest}"
    telling = rule.when != ALWAYS and _CONNECTIVES.sub("", _DTYPE_TEST.sub("", rule.when))
    if not (telling or rule.breaks):
        return ""
    # Where no shape is needed, the values are what sets the bug off.
    by_value = not rule.breaks and not any(x.ndim for x in case.inputs)
    inputs = [(str(x.dtype), x.shape, x.tolist() if by_value else None) for x in case.inputs]
    evidence = inputs, sorted(case.attrs.items()), rule.breaks, bool(case.earlier), case.same_tensor
    digest = hashlib.sha256(repr(evidence).encode()).hexdigest()[:6]
    return f"{plain_name(f'{rule.backend}-{family}')}-{digest}"
