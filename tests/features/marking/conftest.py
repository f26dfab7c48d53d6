import pytest

from explorer.cli import main
from tests.programs.library import CONSENT, rows_in, zipped
from tests.programs.warm_python import real_starts, warm_python  # noqa: F401


@pytest.fixture
def grade(tmp_path, capsys, short_rounds):
    """Runs the command on a zip of these files. Gives the sheet's rows, or None if it has refused."""

    def run(files, *options):
        (tmp_path / "class.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
        out = tmp_path / "out"
        run.status = main(
            ["grade", str(tmp_path / "class.zip"), "--out", str(out), *map(str, options), *CONSENT]
        )
        run.said = "".join(capsys.readouterr())
        return rows_in(out) if run.status == 0 else None

    return run
