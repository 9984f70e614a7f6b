"""Every row, by the name of its ONNX op."""

from benchmarks.onnx_nodes.calls import Row
from opconform.backends.families import families

TABLE: dict[str, Row] = {
    name: row for family in families(f"{__package__}.rows") for name, row in family.ROWS.items()
}
