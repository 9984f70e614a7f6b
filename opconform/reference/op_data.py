"""An op as reports and `opconform show` present it."""

from opconform.reference.allowances import allowance
from opconform.results.model import OpData
from opconform.spec.description import signature, sources, variable_dtypes
from opconform.spec.library import SpecLibrary


def op_data(library: SpecLibrary, op: str) -> OpData:
    spec = library[op]
    return OpData(
        family=library.family(op),
        doc=spec.doc,
        signature=signature(spec),
        types=variable_dtypes(spec),
        requires=sources(spec.requires),
        assumes=sources(spec.assumes),
        shapes={name: output.shape.source for name, output in spec.outputs.items()},
        define=sources(spec.define),
        gradient=sources(spec.gradient),
        conventions={name: dict(variants) for name, variants in spec.conventions.items()},
        accuracy=allowance(library, spec),
    )
