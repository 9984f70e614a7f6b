import json

import pytest
import yaml
from jsonschema import Draft7Validator

from opconform.spec.errors import SpecError
from opconform.spec.files import shipped_folder
from opconform.spec.keys import schema_text
from opconform.spec.loader import load_spec
from opconform.starters import starter_files

VALIDATOR = Draft7Validator(json.loads(schema_text()))
(STARTER,) = starter_files("spec", "mine").values()
DEFINE = STARTER[STARTER.index("define:") : STARTER.index("# Optional")]


def test_the_schema_is_one():
    Draft7Validator.check_schema(VALIDATOR.schema)
    assert not VALIDATOR.is_valid({"op": 1})


def test_every_shipped_spec_fits():
    files = sorted(shipped_folder().glob("*/*.yaml"))
    misfits = [
        file.name for file in files if not VALIDATOR.is_valid(yaml.load(file.read_text(), yaml.CSafeLoader))
    ]
    assert files
    assert misfits == []


@pytest.mark.parametrize(
    ("old", "new", "valid"),
    [
        ("", "", True),
        (DEFINE, "reference: centred\n", True),
        (DEFINE, "reference: {function: f, error: 1e3, kind: general, approximate: yes}\n", True),
        ("[float32, float64]", "floating", True),
        ("draw:", "assumes:\ndraw:", True),
        (DEFINE, "reference: {function: f, kind: smooth}\n", False),
        (DEFINE, "reference: os.system\n", False),
        ("gradient:", "gradients:", False),
        ("float64]", "double]", False),
        ("type: int", "type: integer", False),
        ("    shape: shape(x)\n", "", False),
        ("{dtype: T}", "{dtype: T, variadic: maybe}", False),
        ("expect:", "expected:", False),
        ("format: 1", "format: 2", False),
    ],
)
def test_the_schema_and_the_loader_agree(tmp_path, old, new, valid):
    path = tmp_path / "mine.yaml"
    path.write_text(STARTER.replace(old, new, 1))
    assert VALIDATOR.is_valid(yaml.safe_load(path.read_text())) == valid
    if valid:
        load_spec(path)
    else:
        with pytest.raises(SpecError):
            load_spec(path)
