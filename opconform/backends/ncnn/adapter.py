"""Start ncnn. The other modules of this package load it on import, so only a worker may import them."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from opconform.backends.families import families
from opconform.backends.ncnn.builds import PUBLISHED
from opconform.backends.protocol import Backend, Setup, UnavailableError
from opconform.spec.library import SpecLibrary

NOT_BOUND = {
    "argmax": "the ArgMax layer is left out of ncnn's builds",
    "qlinear_conv": "ncnn has no zero points, and nearly every case has one",
}


def start(setup: Setup) -> Callable[[SpecLibrary], Backend]:
    try:
        import ncnn
    except ImportError as error:
        raise UnavailableError(
            f"ncnn cannot be imported ({error}). It is an optional extra: "
            'in a clone of opconform, run pip install ".[ncnn]"'
        ) from error
    return partial(_backend, ncnn.__version__, Path(ncnn.ncnn.__file__))


def _backend(version: str, module: Path, library: SpecLibrary) -> Backend:
    """It needs the specs, in whose language the rows' limits are written."""
    from opconform.backends.ncnn.binding import routes
    from opconform.backends.ncnn.reproducer import reproducer

    table = [each for family in families(f"{__package__}.ops") for each in family.BINDINGS]
    # A row is written for the shipped op, not for a user's op of the same name.
    bindings = [each for each in table if each.op not in library.replaced]
    digest = hashlib.sha256(module.read_bytes()).hexdigest()
    return Backend(
        name="ncnn",
        version=version,
        routes=tuple(route for each in bindings for route in routes(each, library)),
        details={"sha256": digest},
        lacks={
            **{(each.op, "gradient"): "ncnn has no gradients" for each in bindings},
            **{(each.op, "infer"): "ncnn gives a shape only by running the layer" for each in bindings},
            **{(op, "forward"): why for op, why in NOT_BOUND.items()},
        },
        pinned=digest in PUBLISHED.values(),
        reproducer=partial(reproducer, bindings),
    )
