"""Where specs are on disk."""

from pathlib import Path

from opconform.spec.errors import UsageError
from opconform.spec.yaml_files import yaml_files
from opconform.spec.yaml_nodes import YamlNode, read_yaml

# The top-level keys of a case file. It shares five with a spec, so only all of them tell the two apart.
CASE_FILE_KEYS = (
    "op",
    "inputs",
    "format",
    "check",
    "route",
    "conventions",
    "dtype",
    "attrs",
    "dy",
    "earlier",
    "same_tensor",
    "accumulator",
    "drawn",
    "constants",
    "nodes",
    "outputs",
)
# No binding or known-faults file has any of these.
_SPEC_SIGNS = {"op", "inputs", "types", "outputs", "define", "reference"}
_BINDING_SIGNS = ({"ops", "library"}, {"ops", "classpath"})
# A tensor that is written as a mapping has one of these. A spec's input has none.
_TENSOR_SIGNS = {"values", "shape", "file"}


def shipped_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # Inside the package in a wheel, beside it in a checkout.
    return package / "specs" if (package / "specs").is_dir() else package.parent / "specs"


def spec_files(path: Path) -> list[Path]:
    """In a folder, our other kinds of YAML file may lie beside the specs, as a run's findings do."""
    files = [file for file in yaml_files(path) if file == path or not _is_other_kind(_top_level(file))]
    if not files:
        raise UsageError(f"{path}: this folder has no .yaml files that are specs")
    return files


def is_binding(file: Path) -> bool:
    return _is_binding(_top_level(file))


def _top_level(file: Path) -> dict[str, YamlNode]:
    try:
        return {key.lower(): node for key, node in read_yaml(file).entries().items()}
    except UsageError:
        # Loading it as a spec will say what is wrong.
        return {}


def _is_other_kind(top: dict[str, YamlNode]) -> bool:
    is_known_faults = "faults" in top and _SPEC_SIGNS.isdisjoint(top)
    return is_known_faults or _is_binding(top) or _is_case_file(top)


def _is_binding(top: dict[str, YamlNode]) -> bool:
    return _SPEC_SIGNS.isdisjoint(top) and any(signs <= top.keys() for signs in _BINDING_SIGNS)


def _is_case_file(top: dict[str, YamlNode]) -> bool:
    if not {"op", "inputs"} <= top.keys() <= set(CASE_FILE_KEYS):
        return False
    inputs = top["inputs"].content
    if not isinstance(inputs, dict):
        return False
    mappings = (node.content for node in inputs.values() if isinstance(node.content, dict))
    return not any(map(_TENSOR_SIGNS.isdisjoint, mappings))
