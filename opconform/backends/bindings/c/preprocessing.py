"""Run the C preprocessor on a binding's headers, and on the text that uses their macros."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from opconform.backends.bindings.outline import one_or_more
from opconform.spec.yaml_nodes import YamlNode

SECONDS = 120
# Others may write files or run programs, and `opconform lint` must do neither.
FLAG = re.compile(r"(-[IDUm]|-isystem|-std=)\S.*|-pthread|-fopenmp")
_MARK = "__opconform_text__"
_LINE_MARKER = re.compile(r"^# *\d+ .*$", re.MULTILINE)


@dataclass(frozen=True)
class Preprocessed:
    code: str
    # Each of the binding's texts, with its macros expanded.
    expanded: Mapping[str, str]


def compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def no_compiler(purpose: str) -> str:
    return f"{purpose} needs a C compiler, and '{compiler()[0]}' does not run: install one, or set CC"


def first_error(output: str) -> str:
    errors = re.findall(r"error: (.*)", output)
    return errors[0] if errors else " ".join(output.split())


def preprocess(
    headers: YamlNode, flags: YamlNode | None, texts: Iterable[str], more_flags: Iterable[str] = ()
) -> Preprocessed:
    """Each text is one line, with balanced brackets."""
    listed, wanted = one_or_more(headers), list(dict.fromkeys(texts))
    if not listed:
        raise headers.key_error("'headers' is empty: name a header, such as cblas.h")
    lines = [f'#include "{_name(each)}"' for each in listed] + [f"{_MARK} {text}" for text in wanted]
    try:
        done = subprocess.run(
            [*compiler(), *more_flags, *_flags(flags), "-w", "-E", "-xc", "-"],
            input="\n".join([*lines, ""]),
            cwd=headers.where.path.absolute().parent,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except OSError:
        raise headers.key_error(no_compiler("reading a header")) from None
    except subprocess.TimeoutExpired:
        raise headers.key_error(f"the preprocessor took more than {SECONDS} s on these headers") from None
    if done.returncode:
        raise _failure(headers, listed, done.stderr)
    code, *results = _LINE_MARKER.sub("", done.stdout).split(_MARK)
    if len(results) != len(wanted):
        raise headers.key_error("a macro of these headers swallows a declaration of this file")
    return Preprocessed(
        code, {text: " ".join(each.split()) for text, each in zip(wanted, results, strict=True)}
    )


def _name(header: YamlNode) -> str:
    """Also as it is pasted, in `#include <cblas.h>`."""
    name = header.text().removeprefix("#include").strip().strip('<>"')
    if not name or '"' in name or not name.isprintable():
        raise header.error(f"{header.text()!r} is not the name of a header")
    return name


def _flags(node: YamlNode | None) -> list[str]:
    if node is None:
        return []
    words = node.text().split() if isinstance(node.content, str) else [each.text() for each in node.items()]
    for word in words:
        if not (FLAG.fullmatch(word) and word.isprintable()):
            raise node.error(f"'cflags' takes -IFOLDER, -DMACRO, -UMACRO, -mFEATURE and -std=, not {word!r}")
    return words


def _failure(headers: YamlNode, listed: list[YamlNode], output: str) -> Exception:
    problem, line = first_error(output), re.search(r"<stdin>:(\d+)", output)
    node = listed[int(line[1]) - 1] if line and 0 < int(line[1]) <= len(listed) else headers
    if re.search("No such file|not found", problem):
        problem += "; install the library's headers, or give their folder with 'cflags: -IFOLDER'"
    return node.error(f"cannot read the header: {problem}")
