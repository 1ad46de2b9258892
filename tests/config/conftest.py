import io
from subprocess import CompletedProcess

import pytest

from kiosk.cli.main import main


@pytest.fixture
def kiosk(capsys, monkeypatch):
    """Runs the `kiosk` command in this process, which saves starting Python each time."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as end:
            main(list(map(str, arguments)))
        return CompletedProcess(arguments, end.value.code, *capsys.readouterr())

    return run
