"""The generated blocks of the pages that hold figures."""

from collections.abc import Iterable, Sequence
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/explanation/validation.md"


def _split(name: str, page: Path) -> tuple[str, str, str]:
    start, end = f"<!-- begin generated: {name} -->\n", f"<!-- end generated: {name} -->"
    before, rest = page.read_text(encoding="utf-8").split(start)
    block, after = rest.split(end)
    return before + start, block, end + after


def read_block(name: str) -> str:
    return _split(name, PAGE)[1]


def write_block(name: str, block: str, page: Path = PAGE) -> None:
    before, _, after = _split(name, page)
    page.write_text(before + block + after, encoding="utf-8")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))
