"""Start PyTorch. The other modules of this package load it on import, so only a worker may import them."""

import os
from functools import partial

from opconform.backends.families import families
from opconform.backends.protocol import Backend, Setup, UnavailableError
from opconform.backends.python_arrays import Placement
from opconform.backends.torch.declaration import DEVICE


def start(setup: Setup) -> Backend:
    # Before OpenMP loads. Threads that spin between calls would take the cores of other workers.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        import torch
    except ImportError as error:
        raise UnavailableError(
            f"PyTorch cannot be imported ({error}). It is an optional extra: "
            'in a clone of opconform, run pip install ".[torch]"'
        ) from error

    from opconform.backends.torch import binding
    from opconform.backends.torch.device import device_routes, use_full_precision
    from opconform.backends.torch.reproducer import reproducer

    # Workers already run side by side.
    torch.set_num_threads(1)
    bindings = [each for family in families(f"{__package__}.ops") for each in family.BINDINGS]
    details = {"cpu_capability": torch.backends.cpu.get_cpu_capability()}
    if named := setup.get(DEVICE):
        exchange, device = Placement("torch", named).start(), torch.device(named)
        use_full_precision()
        routes = [route for each in bindings for route in device_routes(each, exchange, device)]
        details |= {"gpu": torch.cuda.get_device_name(device)} if device.type == "cuda" else {}
    else:
        routes = [route for each in bindings for route in binding.routes(each)]
        routes += [binding.THREADS.twin_of(route) for route in routes]
    return Backend(
        name="torch",
        version=str(torch.__version__),
        routes=tuple(routes),
        details=details,
        lacks={(each.op, "infer"): "the control checks values only" for each in bindings},
        unbound=partial(binding.unbound, bindings),
        reproducer=partial(reproducer, bindings, named),
        accelerated=bool(named),
    )
