import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from opconform.api.op_reference import entry, text
from opconform.cases.library import open_library
from scripts.manual.ops import ops

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = [
    "a*b*c and _x_ and __y__, but snake_case",
    "<script>alert(1)</script> &amp; [a](b) ![c](d)",
    "# no heading",
    "- no list",
    "1. no list",
    "> no quote",
    "a | b, ~~c~~, $d$ and a lone ` or \\",
]


def shown(markdown):
    """The kind and the content of each inline piece, for a page that is one paragraph."""
    opening, inline, _ = MARKDOWN.parse(markdown)
    assert opening.type == "paragraph_open"
    return [(piece.type, piece.content) for piece in inline.children]


@pytest.mark.parametrize("prose", AWKWARD)
def test_spec_text_stays_text(prose):
    assert shown(text(prose)) == [("text", prose)]


def test_backticks_in_a_doc_mark_code():
    assert shown(text("Takes `a*b`.")) == [("text", "Takes "), ("code_inline", "a*b"), ("text", ".")]


@pytest.mark.slow
def test_every_op_has_one_heading_and_every_link_leads_somewhere(library):
    html = MARKDOWN.render(ops())
    headings = [re.sub("<.*?>", "", title).lower() for title in re.findall("<h[23]>(.*)</h[23]>", html)]
    links = re.findall('href="(.*?)"', html)
    assert all(headings.count(op) == 1 and f"#{op}" in links for op in library)
    assert all(link[1:] in headings if link[0] == "#" else (FOLDER / link).is_file() for link in links)


def test_an_entry_has_every_part_in_order(tmp_path):
    (tmp_path / "scaled.yaml").write_text(
        """
        op: scaled
        doc: x*by*2
        types: {T: [floating, int8]}
        inputs: {x: {dtype: T}}
        attrs: {by: {type: scalar, default: 2}}
        requires: {vector: rank(x) == 1}
        assumes: {filled: size(x) > 0}
        outputs: {y: {dtype: T, shape: shape(x)}}
        conventions: {side: {left: From the left., right: From the right.}}
        define: {twice: x + x, y: twice * by}
        gradient: {x: dy * by * 2}
        examples:
          - {given: {x: 1}, breaks: vector}
          - {given: {x: [1.5], dy: [1]}, expect: {y: [6]}, gradient: {x: [4]}}
        """
    )
    library = open_library([tmp_path])
    assert [line for line in entry(library, library["scaled"], "scaled.yaml") if line] == [
        "### [scaled](scaled.yaml)",
        "`scaled(x: T; by: scalar = 2) -> y: T`",
        r"x\*by\*2",
        "- **Dtypes:** `T` is floating, int8",
        "- **Rules:** vector: `rank(x) == 1`",
        "- **Assumptions:** filled: `size(x) > 0`",
        "- **Outputs:** `y: T` of shape `shape(x)`",
        "- **Conventions:**",
        "  - `side = left` From the left.",
        "  - `side = right` From the right.",
        "- **Formula:**",
        "  ```python",
        "  twice = x + x",
        "  y = twice * by",
        "  ```",
        "- **Gradient:** `dx = dy * by * 2`",
        "- **Example:** `x = [1.5]`, `dy = [1]` → `y = [6]`, `dx = [4]`",
    ]
