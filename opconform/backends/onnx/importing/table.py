"""Every row, by the name of its ONNX op."""

from opconform.backends.families import families
from opconform.backends.onnx.importing.calls import Row

TABLE: dict[str, Row] = {
    name: row for family in families(f"{__package__}.rows") for name, row in family.ROWS.items()
}
_REDUCTIONS = [name for name in TABLE if name.startswith("Reduce")]
# The attributes of early op sets that later became the node's second and further inputs. Rows get the inputs.
BECAME_INPUTS = {
    **dict.fromkeys(_REDUCTIONS, ("axes",)),
    "Clip": ("min", "max"),
    "Pad": ("pads", "value"),
    "Slice": ("starts", "ends", "axes"),
    "Split": ("split",),
    "Squeeze": ("axes",),
    "TopK": ("k",),
    "Unsqueeze": ("axes",),
    "Upsample": ("scales",),
}
# By op, the first input whose values are read to translate a node. Those after it may be read too.
FIRST_READ = {
    **dict.fromkeys(("Compress", "ConstantOfShape", "NonMaxSuppression", "NonZero", "Range", "Unique"), 0),
    **dict.fromkeys(("Adagrad", "Adam", "Momentum", "OneHot"), 0),
    **dict.fromkeys(BECAME_INPUTS, 1),
    **dict.fromkeys(("AffineGrid", "CenterCropPad", "Col2Im", "CumProd", "CumSum", "Dropout", "Expand"), 1),
    **dict.fromkeys(("Reshape", "Resize", "Tile", "Trilu"), 1),
    "MaxUnpool": 2,
}
