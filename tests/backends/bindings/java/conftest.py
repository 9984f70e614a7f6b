import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def javac():
    if shutil.which("javac") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no JDK")

    def javac(*arguments, cwd):
        quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-encoding", "UTF-8"]
        done = subprocess.run(["javac", *quick, *arguments], cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    return javac


@pytest.fixture(scope="session")
def built(javac, tmp_path_factory):
    """A folder with the bindings here, and their classes. Its name needs quoting in a command."""
    folder = tmp_path_factory.mktemp("java") / "it's a folder"
    shutil.copytree(HERE, folder, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    javac("-d", "classes", "Forms.java", "Faults.java", "Generics.java", cwd=folder)
    (folder / "classes" / "fixture" / "Removed.class").unlink()
    return folder


@pytest.fixture
def run_together(javac, tmp_path):
    """Compiles many reproducers at once, which takes as long as one does. Gives a function that runs each."""

    def run_together(reproducers):
        (class_path,) = {shlex.split(each.command.partition("-cp ")[2])[0] for each in reproducers}
        class_path = os.path.expandvars(class_path)
        for number, each in enumerate(reproducers):
            source = re.sub(r"^package .*", "", each.source, flags=re.MULTILINE)
            source = f"package fixture;\n{source.replace('Reproducer', f'Reproducer{number}')}"
            (tmp_path / f"{number}.java").write_text(source, encoding="ascii")
        javac("-cp", class_path, "-d", ".", *(f"{n}.java" for n in range(len(reproducers))), cwd=tmp_path)
        command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", f".{os.pathsep}{class_path}"]
        return lambda **variables: [
            subprocess.run(
                [*command, f"fixture.Reproducer{number}"],
                cwd=tmp_path,
                env={**os.environ, **variables},
                capture_output=True,
                text=True,
                timeout=120,
            )
            for number in range(len(reproducers))
        ]

    return run_together
