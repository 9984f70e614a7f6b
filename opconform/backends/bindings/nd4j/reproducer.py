"""The reproducer of a user's ND4J op: that of the ND4J backend, on the binding's class path."""

from collections.abc import Sequence
from dataclasses import replace

from opconform.backends.bindings.java.reproducer import from_source, in_ascii
from opconform.backends.bindings.java.starting import RunningJvm
from opconform.backends.nd4j.jvm import loaded_version
from opconform.backends.nd4j.reproducer import nd4j_program
from opconform.backends.protocol import Demonstration
from opconform.results.model import Reproducer


def of_nd4j_op(started: RunningJvm, options: Sequence[str], demonstration: Demonstration) -> Reproducer:
    launch = nd4j_program.nd4j_launch(started.jvm, started.borrowed or started.own)
    launch = replace(launch, class_path=started.class_path, options=[*launch.options, *options])
    return in_ascii(nd4j_program.reproducer(from_source(launch), loaded_version(), demonstration))
