"""Where and how a run was made."""

import platform
import re
import shlex
from collections.abc import Collection, Mapping, Sequence

from opconform.backends.cpu import cpu_facts, cpu_flags
from opconform.plan.request import FLAGS, Request
from opconform.results.checks import CHECKS
from opconform.results.model import Processor

# By the flag that Linux lists, the widest first.
INSTRUCTION_SETS = {"avx512f": "avx512", "avx2": "avx2", "sse2": "sse", "sve": "sve", "asimd": "neon"}
_VECTOR_FLAG = re.compile("s?sse|avx|fma|f16c|amx|asimd|sve|fphp|bf16|i8mm")


def processor() -> Processor:
    facts, flags = cpu_facts(), cpu_flags()
    if platform.machine() == "aarch64" and "flags" in facts:
        # Inside qemu-user, as in a container for another CPU, that file may describe the real machine.
        return Processor(platform.machine(), "neon")
    isa = next((name for flag, name in INSTRUCTION_SETS.items() if flag in flags), "")
    return Processor(
        facts.get("model name", platform.machine()), isa, sorted(filter(_VECTOR_FLAG.match, flags))
    )


def machine_of(cpu: Processor) -> str:
    return f"{platform.system()} {cpu.emulated or platform.machine()}"


def command_line(words: Sequence[str], options: Mapping[str, object]) -> str:
    """Options go by flag, without the dashes. A list repeats its flag, and True is a flag with no value."""
    line = ["opconform", *words]
    for flag, given in options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                line += [f"--{flag}"] if value is True else [f"--{flag}", str(value)]
    return shlex.join(line)


def command_for(request: Request, words: Sequence[str] = ("run",), without: Collection[str] = ()) -> str:
    """The command that makes this request. `words` are the subcommand and its own arguments."""
    options = {
        **{flag: getattr(request, name) for name, flag in FLAGS.items()},
        "check": () if set(request.checks) == set(CHECKS) else request.checks,
        "timeout": None if request.timeout == Request.timeout else f"{request.timeout:g}",
        **dict(request.setup.options),
        "no-known": not request.shipped_known,
        "shard": request.shard and "{}/{}".format(*request.shard),
    }
    return command_line(words, {flag: value for flag, value in options.items() if flag not in without})
