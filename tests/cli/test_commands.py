import json
import os
import subprocess
import sys

import pytest

GOOD = "import numpy as np\ndef exp(x): return np.exp(x)\n"
BAD = "def exp(x): return x\n"
COMMAND = [sys.executable, "-P", "-m", "opconform"]


@pytest.fixture
def opconform(tmp_path):
    def opconform(*arguments, kernels=GOOD):
        (tmp_path / "mine.py").write_text(kernels)
        # An empty cache, which --offline then keeps empty.
        environment = {**os.environ, "OPCONFORM_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(
            [*COMMAND, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done

    return opconform


RUN = ("run", "--backend", "mine.py", "--op", "exp", "--cases", "40")


def test_a_run_writes_the_files_of_the_contract(opconform, tmp_path):
    assert opconform(*RUN, "--out", "out", kernels=BAD).returncode == 1
    assert {file.name for file in (tmp_path / "out").iterdir()} == {
        "results.json",
        "report.md",
        "report.html",
        "junit.xml",
        "summary.md",
        "findings",
        ".opconform-files.json",
    }
    results = json.loads((tmp_path / "out" / "results.json").read_text(), parse_constant=pytest.fail)
    cell, finding = results["cells"][0], results["findings"][0]
    assert (results["format"], results["backends"][0]["name"]) == (1, "mine")
    assert (cell["op"], cell["check"], sum(cell["counts"].values())) == ("exp", "forward", 40)
    assert (finding["verdict"], finding["known"], finding["route"]) == ("wrong_value", False, "exp")
    assert finding["got"][0]["values"] == finding["case"]["inputs"][0]["values"]


def test_correct_kernels_and_surveys_exit_zero(opconform):
    assert opconform(*RUN).returncode == 0
    assert opconform(*RUN, "--exit-zero", kernels=BAD).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "kernels", "message"),
    [
        (("run", "--backend", "nd4k"), GOOD, "did you mean 'nd4j'"),
        (("run", "--backend", "gone.py"), GOOD, "no such file"),
        (("run", "--op", "sofmax"), GOOD, "did you mean 'softmax'"),
        (("run", "--specs", "gone"), GOOD, "no such file or folder"),
        (("run", "--backend", "nnacl", "--offline", "--exit-zero"), GOOD, "nnacl cannot start"),
        (("run", "--backend", "mine.py", "--op", "abs", "--exit-zero"), GOOD, "no case was judged"),
        ((*RUN, "--out", "mine.py"), GOOD, "mine.py"),
        (RUN, "\ndef exp(:", "mine.py:2: invalid syntax"),
        (RUN, "\n\nimport missing_module", "mine.py:3: ModuleNotFoundError"),
        (RUN, "import os; os.abort()", "while starting"),
        (RUN, "def Exp(x): pass", "did you mean 'exp'"),
        (RUN, f"{GOOD}DTYPES = ['Float32']", "did you mean 'float32'"),
        (RUN, f"{GOOD}CONVENTIONS = {{'tie_gradient': 'frist'}}", "did you mean 'first'"),
        (("lint", "mine.py"), GOOD, "mine.py:"),
        (("backends", "nd4j"), GOOD, "--fetch"),
    ],
)
def test_a_run_that_goes_wrong_exits_two_and_says_why(opconform, arguments, kernels, message):
    done = opconform(*arguments, kernels=kernels)
    assert done.returncode == 2
    assert message in done.stderr + done.stdout


def test_a_default_backend_that_cannot_start_makes_the_run_unusable(opconform, describe):
    describe("mnn")
    done = opconform(
        "run", "--op", "negative", "--check", "infer", "--cases", "5", "--offline", "--exit-zero"
    )
    assert done.returncode == 2
    assert "name the backends: --backend mnn" in done.stderr
    assert "nnacl did not run" in done.stdout
    assert "nd4j did not run" in done.stdout
    assert "(mnn 3.6.1)" in done.stdout
