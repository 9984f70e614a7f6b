"""What a run is asked to do, and the batches that it comes to.

A `Request` holds the options. A `Plan` joins it to the specs, to what each backend says that it has, and to
the known faults that apply. It is plain data, and starts nothing.
"""

from opconform.plan.aiming import ops_called
from opconform.plan.planning import Batch, Plan
from opconform.plan.provenance import command_for, command_line, machine_of, processor
from opconform.plan.request import FLAGS, Request
from opconform.plan.workloads import read_workloads
