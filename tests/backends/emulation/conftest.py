import os

import pytest

from opconform.backends import registry
from opconform.backends.protocol import Setup, UnavailableError


@pytest.fixture(scope="session")
def on_arm():
    """The `Setup` for aarch64, once that is set up. Where it cannot be, a test is skipped, except in CI."""
    setup = Setup.of({"emulate": "aarch64"})
    if not setup.emulated:
        pytest.skip("this machine needs no emulator")
    try:
        for backend in ("mnn", "nnacl"):
            registry.fetch(backend, setup)
    except UnavailableError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no emulation: {error}")
    return setup
