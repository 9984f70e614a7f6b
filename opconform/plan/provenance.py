"""Where and how a run was made."""

import platform
import re
import shlex
from pathlib import Path

from opconform.plan.request import Request
from opconform.results.checks import CHECKS
from opconform.results.model import Processor

CPU_INFO = Path("/proc/cpuinfo")
# By the flag that Linux lists, the widest first.
INSTRUCTION_SETS = {"avx512f": "avx512", "avx2": "avx2", "sse2": "sse", "sve": "sve", "asimd": "neon"}
_VECTOR_FLAG = re.compile("s?sse|avx|fma|f16c|amx|asimd|sve|fphp|bf16|i8mm")


def processor() -> Processor:
    text = CPU_INFO.read_text() if CPU_INFO.exists() else ""
    facts = dict(re.findall(r"^(model name|flags|Features)\s*: (.*)$", text, re.MULTILINE))
    flags = facts.get("flags", facts.get("Features", "")).split()
    isa = next((name for flag, name in INSTRUCTION_SETS.items() if flag in flags), "")
    return Processor(
        facts.get("model name", platform.machine()), isa, sorted(filter(_VECTOR_FLAG.match, flags))
    )


def command_for(request: Request) -> str:
    setup = request.setup
    options = {
        "--backend": request.backends,
        "--op": request.ops,
        "--check": [] if set(request.checks) == set(CHECKS) else request.checks,
        "--specs": request.specs,
        "--reference": request.references,
        "--known": request.known,
        "--cases": [request.cases],
        "--seed": [request.seed],
        "--timeout": [] if request.timeout == Request.timeout else [f"{request.timeout:g}"],
        "--nnacl-library": [setup.nnacl_library] if setup.nnacl_library else [],
        "--nd4j-jars": [setup.nd4j_jars] if setup.nd4j_jars else [],
    }
    words = [word for option, values in options.items() for value in values for word in (option, str(value))]
    words += [] if request.shipped_known else ["--no-known"]
    words += ["--shard", "{}/{}".format(*request.shard)] if request.shard else []
    return shlex.join(["opconform", "run", *words])
