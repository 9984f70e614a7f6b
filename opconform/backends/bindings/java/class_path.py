"""The folders and jars that a binding names, and the classes in them."""

import glob
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from opconform.backends.bindings.outline import one_or_more
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode

SOURCE_SUFFIXES = (".java", ".kt", ".scala")


def entries_of(node: YamlNode) -> list[YamlNode]:
    """Each entry on its own, also where several are joined as for `java -cp`."""
    texts = [(text.strip(), item) for item in one_or_more(node) for text in re.split("[:;]", item.text())]
    for _, item in texts:
        if not item.text().isprintable():
            raise item.error(f"the path {item.text()!r} has a control character")
    return [YamlNode(text, item.where) for text, item in texts if text]


def read_class_path(node: YamlNode) -> list[Path]:
    return [path for entry in entries_of(node) for path in _paths(entry)]


def _paths(entry: YamlNode) -> list[Path]:
    # os.path's functions, unlike Path's, never raise on a strange name.
    given, folder = os.path.expanduser(entry.text()), entry.where.path.parent.absolute()  # noqa: PTH111
    path = folder / given
    if os.pathsep in str(path):
        raise entry.error(f"Java cannot load classes from {path}, since '{os.pathsep}' separates its paths")
    if "*" in given:
        found = sorted(folder / name for name in glob.glob(given, root_dir=folder))  # noqa: PTH207
        if jars := [_jar(each, entry) for each in found if each.suffix.lower() == ".jar"]:
            return jars
        raise entry.error(f"no jar matches {path}; build it first (the path is relative to this file)")
    if path.suffix.lower() in SOURCE_SUFFIXES:
        raise entry.error(f"'{given}' is source: compile it with `javac -d classes`, and name that folder")
    if path.suffix.lower() == ".class":
        raise entry.error(f"'{given}' is one class: name the folder that its package starts in")
    if os.path.isdir(path):  # noqa: PTH112
        return [path]
    if os.path.isfile(path):  # noqa: PTH113
        return [_jar(path, entry)]
    beside = glob.glob("*", root_dir=path.parent)  # noqa: PTH207
    names = sorted(name for name in beside if name.endswith(".jar") or (path.parent / name).is_dir())
    hint = suggestion(path.name, names)
    advice = hint if "did you mean" in hint else "; build it first (the path is relative to this file)"
    raise entry.error(f"there is no folder or jar {path}{advice}")


def _jar(path: Path, entry: YamlNode) -> Path:
    if not zipfile.is_zipfile(path):
        raise entry.error(f"{path} is not a jar")
    return path


def files_in(class_path: Sequence[Path], suffix: str) -> Iterator[str]:
    """Their paths within each entry."""
    for entry in class_path:
        if entry.is_dir():
            yield from (file.relative_to(entry).as_posix() for file in entry.rglob(f"*{suffix}"))
        else:
            with zipfile.ZipFile(entry) as jar:
                yield from (name for name in jar.namelist() if name.endswith(suffix))


def has_class(class_path: Sequence[Path], name: str) -> bool:
    file = f"{name.replace('.', '/')}.class"
    return any(((entry if entry.is_dir() else zipfile.Path(entry)) / file).is_file() for entry in class_path)


def class_names(class_path: Sequence[Path]) -> list[str]:
    """With their packages, and with a dot before a nested one."""
    return sorted(
        {
            file.removesuffix(".class").replace("/", ".").replace("$", ".")
            for file in files_in(class_path, ".class")
            if not re.search(r"\$\d|-info|^META-INF/", file)
        }
    )


def missing_class_hint(class_path: Sequence[Path], name: str) -> str:
    classes = class_names(class_path)
    simple = name.rpartition(".")[2]
    if namesakes := [each for each in classes if each.rpartition(".")[2].lower() == simple.lower()]:
        return f"; did you mean '{namesakes[0]}'?"
    if any(Path(file).stem == simple for file in files_in(class_path, ".java")):
        return f"; it has {simple}.java, which needs compiling with javac"
    if any(files_in([entry for entry in class_path if entry.is_dir()], ".jar")) and not classes:
        return "; for the jars in a folder, write FOLDER/*"
    # Among a library's thousands of classes, only those near it are worth comparing.
    near = classes if len(classes) < 2000 else [each for each in classes if each[:8] == name[:8]]
    return suggestion(name, near) or ("" if classes else ", which holds no class at all: build it first")
