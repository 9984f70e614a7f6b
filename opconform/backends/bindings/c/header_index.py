"""Find one declaration in preprocessed C, and parse it with pycparser.

A library's header brings in the system's, with tens of thousands of lines in the compiler's own dialect. So
the text is only cut into declarations here, and just those that a binding needs are parsed.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pycparser import c_parser

from opconform.backends.bindings.c.declarations import BUILT_IN, INTEGER_WORDS, VECTORS, DeclarationError

_WORD = re.compile(r"[A-Za-z_]\w*")
_BOUNDARY = re.compile(r"""[{};]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*""")
_PARENTHESES = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
_ATTRIBUTE = re.compile(rf"\b(?:__attribute__|__attribute|__declspec|__asm__|__asm|asm)\s*{_PARENTHESES}")
_EXTENSION = re.compile(
    r"\b(?:__extension__|__restrict__|__restrict|__inline__|__inline|__const|__volatile__|__signed__"
    r"|_Nonnull|_Nullable|_Null_unspecified)\b|#.*"
)
_TAG = re.compile(r"\b(struct|union|enum)\s+(\w+)\s*\{")
_ENUM_BODY = re.compile(r"\benum\b[\w\s]*\{([^{}]*)\}")
_KEYWORDS = {*INTEGER_WORDS, "void", "float", "double", "_Bool"}


@dataclass(frozen=True)
class Declaration:
    # Without the compiler's extensions.
    code: str
    # What those said.
    attributes: str
    under_pragma_pack: bool = False

    @staticmethod
    def of(text: str, under_pragma_pack: bool = False) -> "Declaration":
        code = _EXTENSION.sub(" ", _ATTRIBUTE.sub(" ", text)).strip()
        return Declaration(code, " ".join(_ATTRIBUTE.findall(text)), under_pragma_pack)


class HeaderIndex:
    def __init__(self, code: str) -> None:
        self.typedefs: dict[str, Declaration] = {}
        # Those with a body, such as "struct point".
        self.tags: dict[str, Declaration] = {}
        self.enumerators: dict[str, Declaration] = {}
        self.functions: dict[str, Declaration] = {}
        # The functions whose bodies are in the header.
        self.inline: set[str] = set()
        self._parser = c_parser.CParser()
        for text, packed, has_body in _declarations(code):
            self._add(text, packed, has_body)

    def parse(self, declaration: Declaration, own_types: Collection[str] = ()) -> list[Any]:
        """pycparser's node for each name that it declares."""
        words = dict.fromkeys(_WORD.findall(declaration.code))
        known = (BUILT_IN, VECTORS, self.typedefs, own_types)
        types = [word for word in words if word not in _KEYWORDS and any(word in each for each in known)]
        # The parser must know which words are types, but not what they are.
        prelude = "".join(f"typedef int {word};" for word in types)
        try:
            return self._parser.parse(f"{prelude}{declaration.code.rstrip('; ')};").ext[len(types) :]
        # It fails in many ways on text that is not C.
        except (c_parser.ParseError, AssertionError, AttributeError, RecursionError, ValueError) as error:
            where = re.sub(r"^[\d:\s]*", "", str(error))
            raise DeclarationError(f"cannot read '{_shortened(declaration.code)}' ({where})") from None

    def _add(self, text: str, packed: bool, has_body: bool) -> None:
        declaration = Declaration.of(text, packed)
        code = declaration.code
        if "{" in code:
            for kind, tag in _TAG.findall(code):
                self.tags.setdefault(f"{kind} {tag}", declaration)
            for body in _ENUM_BODY.findall(code):
                for name in re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", body):
                    self.enumerators.setdefault(name, declaration)
            code = f"{code.partition('{')[0]} {code.rpartition('}')[2]}"
        code = re.sub(r"\[.*?\]", "", code)
        called = re.search(r"\(\s*\*[\s*]*(\w+)|(\w+)\s*\((?!\s*\*)", code)
        if re.search(r"\btypedef\b", code):
            for name in [called[1] or called[2]] if called else re.findall(r"(\w+)\s*[,;]", code):
                self.typedefs.setdefault(name, declaration)
        elif called and called[2]:
            self.functions.setdefault(called[2], declaration)
            if has_body and re.search(r"\bstatic\b", code):
                self.inline.add(called[2])


def _declarations(code: str) -> Iterator[tuple[str, bool, bool]]:
    """Each one's text, whether `#pragma pack` holds for it, and whether a function's body followed it."""
    start, depth, opened = 0, 0, 0
    # The stack of `#pragma pack`. Its last entry holds.
    packed = [False]
    for found in _BOUNDARY.finditer(code):
        token = found[0]
        if token == "{":
            opened, depth = opened if depth else found.start(), depth + 1
        elif token == "}":
            depth = max(depth - 1, 0)
            if not depth and _ATTRIBUTE.sub("", head := code[start:opened]).rstrip().endswith(")"):
                yield head, packed[-1], True
                start = found.end()
        elif token == ";" and not depth:
            yield code[start : found.end()], packed[-1], False
            start = found.end()
        elif re.match(r"#\s*pragma\s+pack", token):
            packed = _after_pragma(packed, re.findall(r"\w+", token)[2:])


def _after_pragma(packed: list[bool], arguments: list[str]) -> list[bool]:
    if "pop" in arguments:
        return packed[:-1] or [False]
    if "push" in arguments:
        return [*packed, packed[-1] or len(arguments) > 1]
    return [*packed[:-1], bool(arguments)]


def _shortened(code: str) -> str:
    line = " ".join(code.split())
    return line if len(line) <= 120 else f"{line[:120]} ..."
