import tempfile
from pathlib import Path


def test_temporary_files_go_even_after_a_crash(check_kernels, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    results = check_kernels(
        f"""
        import tempfile
        from opconform.backends.scratch import use_scratch_folder

        use_scratch_folder()

        def negative(x):
            with open({str(tmp_path / "made")!r}, "a") as made:
                print(tempfile.mkstemp()[1], file=made)
            os.abort()
        """,
        cases=2,
    )
    assert {finding.verdict for finding in results.findings} == {"crash"}
    made = (tmp_path / "made").read_text().split()
    assert made and all(Path(each).is_relative_to(tmp_path / "temporary") for each in made)
    assert not list((tmp_path / "temporary").iterdir())
