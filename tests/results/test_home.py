import os
import shlex
import subprocess
from dataclasses import replace

import pytest

from opconform.results.home import command_without_home, without_home
from opconform.results.reading import read_results
from tests.results.samples import cell, finding, results


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/root", "~"),
        ("No such file: '/root/a.bin'", "No such file: '~/a.bin'"),
        ("/root/a.jar:/root/b.jar, in /root.", "~/a.jar:~/b.jar, in ~."),
        ("/root/root/a", "~/root/a"),
        ("cc -I/root/include", "cc -I~/include"),
        ("[ERROR]/root/a.c:3", "[ERROR]~/a.c:3"),
        ("\x1b[1m/root/a.c", "\x1b[1m~/a.c"),
        ("b'x\\n/root/a.c'", "b'x\\n~/a.c'"),
        ("file:///root/a", "file://~/a"),
    ],
)
def test_the_home_folder_becomes_a_tilde(monkeypatch, text, expected):
    monkeypatch.setenv("HOME", "/root/")
    assert without_home(text) == expected == without_home(expected)


@pytest.mark.parametrize(
    "text",
    [
        "/roots/a",
        "/root-ca",
        "/root.bak/a",
        "/srv/root/a",
        "square/root",
        "sum(x)/root",
        "http://root/a",
        "root",
    ],
)
def test_text_that_resembles_it_stays(monkeypatch, text):
    monkeypatch.setenv("HOME", "/root")
    assert without_home(text) == text


@pytest.mark.parametrize("home", ["/", "", "relative", None])
def test_without_a_home_of_ones_own_nothing_changes(monkeypatch, home):
    if home is None:
        monkeypatch.delenv("HOME")
        monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    else:
        monkeypatch.setenv("HOME", home)
    assert without_home("a / b in /usr/relative/c") == "a / b in /usr/relative/c"


def test_every_way_to_the_home_folder_is_found(tmp_path, monkeypatch):
    (tmp_path / "disk/ann").mkdir(parents=True)
    for link in ("home", "mirror"):
        (tmp_path / link).symlink_to("disk")
    monkeypatch.setenv("HOME", str(tmp_path / "home/ann"))
    monkeypatch.chdir(tmp_path / "disk")
    ways = [f"{tmp_path}/{way}/ann/k.py" for way in ("home", "disk", "mirror")]
    assert without_home([*ways, "../home/ann/k.py"]) == ["~/k.py"] * 4


@pytest.mark.parametrize("home", ["/home/ann", "/home/ann o'neil", "/home/änn"])
def test_a_command_gives_the_same_words(monkeypatch, home):
    monkeypatch.setenv("HOME", home)
    words = [home, f"{home}/k.py", f"{home}/my $k's.py", f"-Dx={home}/a:{home}/b c", f"{home}{home}", "~/a"]
    command = command_without_home(shlex.join(["printf", "%s\\n", *words]))
    assert command == command_without_home(command)
    assert command.count("nn") == 1
    printed = subprocess.run(command, shell=True, capture_output=True, env=os.environ).stdout
    assert os.fsdecode(printed).splitlines() == words


def test_results_are_written_without_it_and_their_backends_are_found_again(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    path = "/home/ann/k.py"
    run = results([cell(reasons={path: 1})], [finding(message=path)], errors=[path], command=f"run {path}")
    run = replace(run, backends=[replace(run.backends[0], source=path, details={"file": path})])
    (tmp_path / "results.json").write_text(run.to_json())
    assert "/ann" not in run.to_json()
    assert read_results(tmp_path).backends[0].source == path
    assert read_results(tmp_path).command == 'run "$HOME"/k.py'
