"""Which findings have one root cause.

A rule can say so. Otherwise the condition is the evidence: sibling ops that go wrong under the very same one
most likely share the code that is at fault. The name depends on nothing else in the run, so shards agree.
"""

import hashlib
import re

from opconform.known import FaultRule
from opconform.results.names import plain_name
from opconform.spec.condition import ALWAYS

# Any two bugs may share a dtype, so that alone is no evidence.
_DTYPE_TEST = re.compile(r"dtype\([^()]*\) *(==|!=|in|not in) *(\[[^\]]*\]|\([^)]*\)|\S+)")
_CONNECTIVES = re.compile(r"\b(and|or|not)\b|[() ]")


def cause_name(rule: FaultRule, family: str) -> str:
    """`family` is that of its op. The name is empty where nothing ties the fault to another."""
    if rule.cause:
        return plain_name(f"{rule.backend}-{rule.cause}")
    telling = rule.when != ALWAYS and _CONNECTIVES.sub("", _DTYPE_TEST.sub("", rule.when))
    if not (telling or rule.breaks):
        return ""
    digest = hashlib.sha256(f"{rule.when}\n{rule.breaks}".encode()).hexdigest()[:6]
    return f"{plain_name(f'{rule.backend}-{family}')}-{digest}"
