from pathlib import Path

from opconform.backends.jvm.reproducer.frame import Launch, Parts, program
from opconform.backends.jvm.reproducer.listing import Listing
from opconform.backends.protocol import Call, Demonstration, Route


def test_a_kernel_that_exits_with_0_fails(javac, run_reproducer):
    demonstration = Demonstration(Route("copy", "forward", "copy", tuple, ()), Call(()), (), (), "fault", "")
    parts = Parts("nothing.", [], ["System.exit(0);", "return List.<Result>of();"], "answer", Listing())
    done = run_reproducer(program(demonstration, parts, Launch(Path("java"), [])))
    assert (done.returncode, done.stdout) == (1, "FAIL: the JVM ended before a verdict\n"), done.stderr
