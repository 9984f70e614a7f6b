"""Starting a worker's backend under emulation."""

from opconform.backends import registry
from opconform.backends.emulation.link import Link
from opconform.backends.emulation.proxy import Proxy
from opconform.backends.emulation.wire import Start
from opconform.backends.protocol import Backend
from opconform.workers.messages import Launch


def start_emulated(launch: Launch) -> tuple[Backend, Link]:
    python = registry.emulated_python(launch.source, offline=True)
    link = Link(python, Start(launch.source, launch.setup, launch.specs, launch.references), launch.poison)
    return Proxy(link, python).backend(), link
