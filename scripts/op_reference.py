"""Write docs/ops.md from the shipped specs, and the JSON Schema of a spec. Run it with `make docs`."""

from pathlib import Path

from opconform.api.op_reference import page
from opconform.cases.library import open_library
from opconform.spec.keys import schema_text
from opconform.spec.library import SpecLibrary

PAGE = Path(__file__).resolve().parents[1] / "docs" / "ops.md"
SCHEMA = PAGE.with_name("spec.schema.json")


def shipped_page(library: SpecLibrary) -> str:
    comment = "Generated from specs/ by `make docs`. Edit the specs, not this page."
    return page(
        library, list(library), lambda spec: f"../specs/{library.family(spec.op)}/{spec.op}.yaml", comment
    )


if __name__ == "__main__":
    PAGE.write_text(shipped_page(open_library()), encoding="utf-8")
    SCHEMA.write_text(schema_text(), encoding="utf-8")
