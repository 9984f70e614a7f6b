"""Bindings with mistakes that show once the JVM has started."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from opconform.backends.bindings.java.class_path import read_class_path
from opconform.spec.errors import Location, SpecError
from opconform.spec.yaml_nodes import YamlNode

RELU = "void relu(float[] x, float[] y)"
# A class, the entry of relu, and the line and the message of the error.
MISTAKES = [
    ("fixture.Froms", RELU, 2, "fixture.Froms on the class path; did you mean 'fixture.Forms'"),
    ("Forms", RELU, 2, "did you mean 'fixture.Forms'"),
    ("fixture.Orphan", RELU, 2, "it needs fixture.Removed, which is not on the class path"),
    ("fixture.Explodes", RELU, 2, 'NumberFormatException: For input string: "many"'),
    ("fixture.Forms", RELU.replace("relu", "rleu"), 4, "has no method 'rleu'; did you mean 'relu'"),
    ("fixture.Forms", "void relu(float[] y)", 4, "it has void relu(double[], double[]), void relu(float[], "),
    ("fixture.Forms", RELU.replace("void", "float[]"), 4, "relu returns void, not float[]"),
    ("fixture.Forms", "void relu(double[] x, double[] y)", 4, "x is float32, which is float in Java"),
    ("fixture.Unfit", RELU.replace("relu", "secret"), 4, "void secret(float[], float[]) is private"),
    ("fixture.Unfit", RELU.replace("relu", "member"), 4, "add 'instance:'"),
    ("fixture.Unfit", f"\n    instance: new Unfit()\n    call: {RELU}", 5, "it has new Unfit(int)"),
    (
        "fixture.Forms",
        f"\n    instance: new fixture.Faults()\n    class: fixture.Forms\n    call: {RELU}",
        5,
        "which is no fixture.Forms",
    ),
    ("fixture.Unfit", "\n    infer: Object rule(Object x)", 5, "a dtype is an enum or a String"),
    (
        "fixture.Unfit",
        "\n    call: void kinded(float[] x, float[] y, Kind kind)\n    args: {kind: \"'F33'\"}",
        6,
        "Kind has no constant for 'F33'; did you mean 'F32'",
    ),
    ("fixture.Forms", "\n    infer:" + "\n    - String[] sameType(String[] a)" * 2, 4, "two infer routes"),
]  # fmt: skip

# A JVM starts once in a process, and starting one for each binding would be slow.
START_EACH = """
import json, sys
from pathlib import Path
from opconform.backends import bindings
from opconform.backends.bindings.java import starting
from opconform.cases.library import open_library
from opconform.spec.errors import SpecError

library, errors = open_library(), []
for path in sys.argv[1:]:
    try:
        errors.append(bindings.start(Path(path), library).name)
    except SpecError as error:
        errors.append(str(error))
    starting.launch_jvm = lambda *_: None
print(json.dumps(errors))
"""


@pytest.fixture(scope="module")
def errors(built):
    paths = [built / f"mistake{number}.yaml" for number in range(len(MISTAKES))]
    for path, (name, entry, _, _) in zip(paths, MISTAKES, strict=True):
        path.write_text(f"classpath: classes\nclass: {name}\nops:\n  relu: {entry}\n")
    done = subprocess.run([sys.executable, "-c", START_EACH, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return dict(zip(MISTAKES, json.loads(done.stdout), strict=True))


@pytest.mark.parametrize("mistake", MISTAKES, ids=[message for *_, message in MISTAKES])
def test_a_mistake_is_named_with_its_line(errors, mistake):
    *_, line, message = mistake
    assert re.search(rf"\.yaml:{line}: .*{re.escape(message)}", errors[mistake]), errors[mistake]


def class_path(folder, text):
    return read_class_path(YamlNode(text, Location(folder / "k.yaml", 2)))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "classes").mkdir()
    (tmp_path / "notes.jar").write_text("no archive")
    for name in ("b", "a"):
        archive = shutil.make_archive(str(tmp_path / "lib" / name), "zip", tmp_path / "classes")
        shutil.move(archive, tmp_path / "lib" / f"{name}.jar")
    return tmp_path


def test_a_class_path_is_written_as_for_java(folder):
    assert class_path(folder, "classes:lib/*") == [
        folder / "classes",
        folder / "lib/a.jar",
        folder / "lib/b.jar",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clases", "did you mean 'classes'"),
        ("target/out", "build it first"),
        ("Kernels.java", "compile it with `javac -d classes`"),
        ("classes/Kernels.class", "name the folder that its package starts in"),
        ("classes/*", "no jar matches"),
        ("notes.jar", "is not a jar"),
        ("a\0b", "control character"),
    ],
)
def test_a_class_path_entry_that_cannot_serve_is_named(folder, text, message):
    with pytest.raises(SpecError, match=rf"k\.yaml:2: .*{re.escape(message)}"):
        class_path(folder, text)


def test_without_a_jvm_the_run_says_how_to_get_one(folder):
    (folder / "k.yaml").write_text(f"classpath: classes\nclass: K\nops:\n  relu: {RELU}")
    # JPype looks in the system's folders when JAVA_HOME leads nowhere, so its search is what must fail.
    (folder / "sitecustomize.py").write_text(
        "import jpype\ndef fail():\n    raise jpype.JVMNotFoundException\njpype.getDefaultJVMPath = fail"
    )
    done = subprocess.run(
        [sys.executable, "-m", "opconform", "run", "--backend", "k.yaml"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), *sys.path])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert re.search(r"k\.yaml:1: A Java binding needs Java.*JAVA_HOME", done.stderr)


LIST_IMPORTS = """
import sys
from pathlib import Path
from opconform.backends import bindings
from opconform.cases.library import open_library

print(len(bindings.start(Path(sys.argv[1]), open_library()).routes), *sys.modules)
"""


def test_a_plain_kernel_imports_nothing_of_nd4j(built):
    done = subprocess.run(
        [sys.executable, "-c", LIST_IMPORTS, built / "forms.yaml"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    routes, *modules = done.stdout.split()
    assert int(routes) > 0
    assert [name for name in modules if "nd4j" in name.split(".")] == []
