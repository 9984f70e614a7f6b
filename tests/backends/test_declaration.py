"""An installed backend with a declaration gets all that a built-in one has."""

import json
import os
import subprocess
import sys
from textwrap import dedent

import pytest

PACKAGE = {
    "acme/__init__.py": "",
    "acme/declaration.py": """
        from pathlib import Path
        from opconform.backends.declaration import Declaration, Option

        Path("imported").touch()
        LIBRARY = Option("acme-library", "FILE", "Test this libacme.", files=lambda file: [file])
        MODE = Option("acme-mode", "MODE", "Choose the kernels.")
        DECLARATION = Declaration(
            start="acme.adapter:start",
            fetch="acme.adapter:fetch",
            options=(LIBRARY, MODE),
            known=Path(__file__).with_name("known"),
        )
    """,
    # The "library" is a number that `negative` multiplies by. The pinned build's is wrong.
    "acme/adapter.py": """
        from pathlib import Path
        from acme.declaration import LIBRARY
        from opconform.backends.protocol import Backend, Route, UnavailableError

        def fetch(setup):
            file = setup.get(LIBRARY) or Path("downloaded")
            if not file.exists():
                if setup.offline:
                    raise UnavailableError("libacme is not cached")
                file.write_text("1")
            return file

        def start(setup):
            factor = int(fetch(setup).read_text())
            route = Route("negative", "forward", "scale", lambda call: [call.inputs[0] * factor], ("int32",))
            return Backend("acme", "1.2", (route,), pinned=factor == 1)
    """,
    "acme/known/acme/negative.yaml": """
        format: 1
        faults:
        - {backend: acme, op: negative, check: forward, verdicts: [wrong_value], reason: It keeps the sign.}
    """,
    "broken.py": "import not_installed",
    "stray.py": """
        from opconform.backends.declaration import Declaration, Option
        DECLARATION = Declaration("acme.adapter:start", options=(Option("mode", "M", ""),))
    """,
    "acme-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: acme\nVersion: 1.0",
    "acme-1.0.dist-info/entry_points.txt": """
        [opconform.backends]
        acme = acme.declaration
        broken = broken
        stray = stray
    """,
}
SMALL = "--op negative --check forward --cases 5 --jobs 1"
SETTINGS = 'backend = "acme"\nop = "negative"\ncheck = "forward"\ncases = 5\n'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    for name, text in PACKAGE.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(dedent(text))
    return site


@pytest.fixture
def python(site, tmp_path):
    (tmp_path / "mended").write_text("-1")

    def python(line, *more, folder=tmp_path):
        path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, *line.split(), *more]
        environment = {**os.environ, "PYTHONPATH": path}
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    return python


def results_in(folder):
    return json.loads((folder / "opconform-results/results.json").read_text())


def test_it_is_fetched_on_request(python):
    assert "libacme is not cached" in python("-m opconform backends acme").stdout
    assert "acme 1.2: ready" in python("-m opconform backends acme --fetch").stdout


def test_its_known_faults_apply_to_its_pinned_build_alone(python, tmp_path):
    assert python(f"-m opconform run --backend acme {SMALL}").returncode == 0
    assert {finding["known"] for finding in results_in(tmp_path)["findings"]} == {True}
    (tmp_path / "other").write_text("2")
    done = python(f"-m opconform run --backend acme --acme-library other {SMALL}")
    assert done.returncode == 1
    assert "not the pinned build of acme" in done.stdout


def test_its_flags_reach_it_and_win_over_the_settings_and_are_recorded(python, tmp_path):
    (tmp_path / "opconform.toml").write_text(f'{SETTINGS}acme-library = "gone"\nacme-mode = "slow"')
    assert python("-m opconform run --acme-library=mended --offline --jobs 1").returncode == 0
    results = results_in(tmp_path)
    assert results["findings"] == []
    assert results["command"].endswith("--acme-library mended --acme-mode slow")
    assert results["backends"][0]["details"] == {"acme-mode": "slow", "package": "acme"}


def test_pytest_takes_its_path_from_the_folder_of_the_settings(python, tmp_path):
    (tmp_path / "opconform.toml").write_text(f'{SETTINGS}offline = true\nACME_Library = "mended"')
    (tmp_path / "inner").mkdir()
    assert "1 passed" in python("-m pytest --opconform", folder=tmp_path / "inner").stdout


def test_the_api_takes_its_keywords_and_no_others(python):
    program = """
        import opconform
        print(opconform.run("acme", ops="negative", cases=5, offline=True, acme_library="mended").findings)
        opconform.run("acme", acme_librar="mended")
    """
    done = python("-c", dedent(program))
    assert done.stdout == "[]\n"
    assert "TypeError: run() got an unexpected keyword argument 'acme_librar'" in done.stderr


def test_its_files_are_made_absolute_and_fingerprinted(python, tmp_path):
    program = """
        import pickle
        from pathlib import Path
        from opconform.backends.protocol import Setup
        from opconform.workers import anchored, named_files
        from opconform.workers import Launch
        launch = anchored(Launch("acme", Setup.of({"acme-library": Path("mended"), "acme-mode": "mended"})))
        print(*named_files(launch)[0], len({launch, pickle.loads(pickle.dumps(launch))}))
    """
    assert python("-c", dedent(program)).stdout == f"{tmp_path / 'mended'} 1\n"


def test_it_is_imported_only_when_asked_for(python, tmp_path):
    assert "--nd4j-jars DIR" in python("-m opconform run --help").stdout
    assert "No such option" in python("-m opconform run --other-library x").stderr
    assert not (tmp_path / "imported").exists()
    assert "Test this libacme." in python("-m opconform run --backend acme --help").stdout


def test_a_misspelt_key_is_refused_with_its_line(python, tmp_path):
    (tmp_path / "opconform.toml").write_text('cases = 5\nacme-libary = "mended"')
    error = python("-m opconform run").stderr
    assert "opconform.toml:2: unknown key 'acme-libary'; did you mean 'acme-library'" in error


def test_a_broken_declaration_stops_only_its_own_backend(python, tmp_path):
    (tmp_path / "opconform.toml").write_text('broken-library = "x"')
    listed = python("-m opconform backends acme broken stray --acme-library mended").stdout
    assert "acme 1.2: ready" in listed
    assert "'broken' of acme failed: ModuleNotFoundError" in listed
    assert "the option 'mode' must start with 'stray-'" in listed
    done = python("-m opconform run --broken-library x")
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
