"""From an ONNX file to graphs of our ops.

`reading` opens a file and refuses a damaged one. `translating` turns one node into our calls, by its row in
`rows`. That table is kept apart from the one that exports our ops, since each checks the other. `feeds` draws
a model's inputs.
"""

from opconform.backends.onnx.importing.calls import InvalidNodeError, OutsideError
from opconform.backends.onnx.importing.feeds import feeds_for
from opconform.backends.onnx.importing.model import Model, ModelInput
from opconform.backends.onnx.importing.nodes import inputs_of, is_random, name_of, op_of
from opconform.backends.onnx.importing.reading import model_of, read_model
from opconform.backends.onnx.importing.translating import translate
from opconform.backends.onnx.importing.work import work_of

__all__ = [
    "InvalidNodeError",
    "Model",
    "ModelInput",
    "OutsideError",
    "feeds_for",
    "inputs_of",
    "is_random",
    "model_of",
    "name_of",
    "op_of",
    "read_model",
    "translate",
    "work_of",
]
