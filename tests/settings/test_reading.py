from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from opconform.settings.keys import KEYS
from opconform.settings.reading import read_settings, settings_in
from opconform.spec.errors import UsageError

KEY_NAMES = [*KEYS, "nnacl-library", "nd4j-jars"]
EVERY_KEY = """\
format = 1
backend = ["mnn", "kernels.py", "c/Binding.YAML"]
op = ["softmax", "reduce_*"]
check = ["forward"]
specs = ["specs", "/absolute"]
reference = ["refs.py", "my.module"]
workload = "layers.yaml"
cases = 50
seed = 0
jobs = 2
timeout = 3
out = "build/out"
known = ["a.yaml", "b"]
no-known = false
strict = true
offline = true
nnacl-library = "lib/libnnacl.so"
nd4j-jars = "jars"
"""
PROJECT = '[project]\nname = "x"\n\n[project.scripts]\nopconform = "x"\n\n[tool.other]\ncases = 1\n\n'


def problem(file):
    with pytest.raises(UsageError) as raised:
        read_settings(file)
    return str(raised.value)


def test_paths_start_at_the_file_and_names_stay(write):
    values = read_settings(write("up/opconform.toml", EVERY_KEY)).values
    assert values == {
        "format": 1,
        "backend": ("mnn", "up/kernels.py", "up/c/Binding.YAML"),
        "op": ("softmax", "reduce_*"),
        "check": ("forward",),
        "specs": (Path("up/specs"), Path("/absolute")),
        "reference": ("up/refs.py", "my.module"),
        "workload": (Path("up/layers.yaml"),),
        "cases": 50,
        "seed": 0,
        "jobs": 2,
        "timeout": 3.0,
        "out": Path("up/build/out"),
        "known": (Path("up/a.yaml"), Path("up/b")),
        "no-known": False,
        "strict": True,
        "offline": True,
        "nnacl-library": Path("up/lib/libnnacl.so"),
        "nd4j-jars": Path("up/jars"),
    }
    assert values.keys() == set(KEY_NAMES)


def test_a_release_is_no_path_unless_there_is_such_a_file(write):
    file = write("up/opconform.toml", 'nnacl-library = "2.0.0"\nspecs = "~/specs"')
    assert read_settings(file).values == {"nnacl-library": Path("2.0.0"), "specs": (Path.home() / "specs",)}
    library = write("up/2.0.0")
    assert read_settings(file).values["nnacl-library"] == library


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("opconform.toml", "\ufeff" + EVERY_KEY.replace("\n", "\r\n\r\n")),
        ("opconform.toml", "[tool.opconform]\n" + EVERY_KEY),
        ("opconform.toml", f"[opconform]\n{EVERY_KEY}".replace("\n", "\r")),
        ("opconform.toml", EVERY_KEY.replace("-", "_").replace("cases", "Case").replace("specs =", "spec =")),
        ("opconform.toml", EVERY_KEY.replace("backend", "backends").replace('["forward"]', '"forward"')),
        ("pyproject.toml", f"\ufeff{PROJECT}[tool.opconform]\n{EVERY_KEY}".replace("\n", "\r\n")),
    ],
    ids=["bom", "full header", "header", "spelling", "plural and string", "pyproject"],
)
def test_files_as_people_write_them(write, name, text):
    assert read_settings(write(name, text)).values == read_settings(write("clean.toml", EVERY_KEY)).values


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('bakend = "mnn"', "unknown key 'bakend'; did you mean 'backend'?"),
        ("exit_zero = true", "only a flag"),
        ("SEED = 2", "'SEED' repeats 'seed', which line"),
        ("seed = 2", "Cannot overwrite a value"),
        ('cases = "50"', 'cases: expected a whole number from 1 up, not "50"; leave out the quotes'),
        ("cases = true", "not true"),
        ("cases = 0", "from 1 up, not 0"),
        ("cases.mnn = 3", "not a table"),
        ("timeout = nan", "expected seconds"),
        ("strict = 1", "expected true or false, not 1"),
        ("strict = True", "column 10)\n    strict = True"),
        ('check = ["forward", "gradiant"]', "did you mean 'gradient'?"),
        ('op = ["abs", 3]', "expected some text in quotes, not 3"),
        ('op = ""', "expected some text"),
        ('out = ["a"]', 'not ["a"]'),
        ("backend = mnn", "not valid TOML: Invalid value"),
        ("backend: mnn", "Expected '=' after a key"),
        ("backend =\N{NO-BREAK SPACE}\u201cmnn\u201d", r"backend =\xa0\u201cmnn\u201d"),
        ('specs = "my\\tests"', "write / between folders"),
        ('op = ["abs"', "not valid TOML"),
        ("format = 2\nlater = 1", "upgrade it to read format 2"),
        ("a." * 50_000 + "a = 1", "limit of 32 parts"),
    ],
    ids=lambda text: ascii(text[:24]),
)
@pytest.mark.parametrize(
    ("name", "head"),
    [("opconform.toml", ""), ("pyproject.toml", f"{PROJECT}[tool.opconform]\n")],
    ids=["", "in"],
)
def test_a_mistake_is_named_with_its_line(write, name, head, line, message):
    head += "# cases = 1\nseed = 1\n"
    text = problem(write(name, f"{head}{line}\n"))
    assert text.startswith(f"{name}:{len(head.splitlines()) + 1}: ")
    assert message in text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[tool.opconfrom]\n", ":2: unknown table [tool.opconfrom]; did you mean [tool.opconform]?"),
        ("\n[tools.opconform]\n", ":2: unknown table [tools.opconform]"),
        ("\n[opconform]\n", ":2: unknown table [opconform]"),
        ("\n[[tool.opconform]]\n", ":2: expected one table"),
        ("[tool.opconform]\n[tool.opconform.run]\n", ":2: unknown key 'run'"),
        ("[tool]\nopconform = {seed = 1, kases = 2}\n", ":2: unknown key 'kases'"),
        ("[tool]\nopconform.seed = 1\nopconform.kases = 2\n", ":3: unknown key 'kases'"),
        ("[tool.opconform]\n".encode("utf-16"), ":1: invalid start byte; save the file as UTF-8"),
        ("[tool.opconform]\nop = " + "[" * 5000, "nested too deeply"),
        ("[tool.opconform]\nseed = " + "9" * 5000, "not valid TOML"),
        ("[tool.opconform]" + "\n" * (1 << 20), "larger than the limit"),
        ("[project]\n", "there is no [tool.opconform] table"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_bad_pyproject(write, text, message):
    assert message in problem(write("pyproject.toml", text))


@pytest.mark.parametrize(
    "text", ["[tool.conform]", "[tool.opconform-extras]", "tool = 1", "[project\n", b"\xff"]
)
def test_other_tools_files_are_not_ours_to_judge(write, text):
    assert settings_in(write("pyproject.toml", text)) is None


VALUES = ["1", "-1", "1e999", "true", '"a.py"', '"~x/a"', '"\\u0000"', "[]", "[[1]]", "{a = 1}", "1979-05-27"]
LINES = st.builds(
    "{} = {}".format,
    st.sampled_from([*KEY_NAMES, "tool", "tool.opconform"]),
    st.sampled_from(VALUES),
)


@settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), database=None
)
@given(st.lists(LINES | st.just("[tool.opconform]") | st.text('ab.="[]\\\n', max_size=6), max_size=3))
def test_any_text_gives_settings_or_our_error(write, lines):
    for name in ("opconform.toml", "pyproject.toml"):
        with suppress(UsageError):
            assert read_settings(write(name, "\n".join(lines))).values.keys() <= set(KEY_NAMES)
