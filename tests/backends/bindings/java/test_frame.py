from pathlib import Path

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
