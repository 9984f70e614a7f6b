from pathlib import Path

import pytest

from opconform.backends.jvm.reproducer import frame
from opconform.backends.jvm.reproducer.frame import JavaCommand, Parts, program
from opconform.backends.jvm.reproducer.listing import Listing
from opconform.backends.protocol import Call, Demonstration, Route


def test_a_kernel_that_exits_with_0_fails(javac, run_reproducer):
    demonstration = Demonstration(Route("copy", "forward", "copy", tuple, ()), Call(()), (), (), "fault", "")
    parts = Parts("nothing.", [], ["System.exit(0);", "return List.<Result>of();"], "answer", Listing())
    done = run_reproducer(program(demonstration, parts, JavaCommand(Path("java"), [])))
    assert (done.returncode, done.stdout) == (1, "FAIL: the JVM ended before a verdict\n"), done.stderr


def test_things_of_one_name_stay_apart(javac, run_reproducer, tmp_path):
    classes = ["one.Op", "two.Op", "one.List", "one.Result", "one.Float", "one.Reproducer"]
    for name in classes:
        package, simple = name.split(".")
        (tmp_path / package).mkdir(exist_ok=True)
        (tmp_path / package / f"{simple}.java").write_text(f"package {package}; public class {simple} {{}}")
    javac(*(f"{name.replace('.', '/')}.java" for name in classes), cwd=tmp_path)
    members = "class Mine {\n" + "\n\n".join(
        f'    static String show({kind} value) {{ return "{kind}"; }}' for kind in ("int", "char")
    )
    listing = Listing(members)
    values = [*(f"{listing.imported(name)}.class.getName()" for name in classes), "show(1)", "show('a')"]
    call = [*(f"System.out.println({value});" for value in values), "return List.<Result>of();"]
    parts = Parts("nothing.", [], call, "answer", listing, members + "\n}")
    demonstration = Demonstration(Route("copy", "forward", "copy", tuple, ()), Call(()), (), (), "fault", "")
    done = run_reproducer(program(demonstration, parts, JavaCommand(Path("java"), [tmp_path])))
    assert done.stdout.splitlines() == [*classes, "int", "char", "OK: the answer is right"], done.stderr


@pytest.mark.parametrize(("right_until", "status"), [("193", 1), ("never", 0)])
def test_an_unstable_fault_is_tried_on_other_heaps(javac, run_reproducer, monkeypatch, right_until, status):
    monkeypatch.setattr(frame, "JUNK", (0x3F, 0x3E))
    route = Route("copy", "forward", "copy", tuple, ())
    demonstration = Demonstration(route, Call(()), (), (), "fault", "", unstable=True, caveat='No "proof".')
    call = [
        f'if ("{right_until}".equals(System.getenv("MALLOC_PERTURB_"))) throw new Exception("junk");',
        "return List.<Result>of();",
    ]
    done = run_reproducer(
        program(
            demonstration, Parts("nothing.", [], call, "answer", Listing()), JavaCommand(Path("java"), [])
        )
    )
    ending = "FAIL: on heap 3\n" if status else 'OK: the answer is right\nNo "proof".\n'
    assert (done.returncode, done.stdout.count("Right on heap")) == (status, 2), done.stderr
    assert done.stdout.endswith(ending)
