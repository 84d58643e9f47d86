import subprocess
import sys
from pathlib import Path

import pytest

from volumelab.dashboard.cli import main


@pytest.mark.parametrize("words", [["--help"], ["fit", "--help"], ["--version"]])
def test_help_loads_no_heavy_library(words):
    command = [sys.executable, "-X", "importtime", "-m", "volumelab.dashboard.cli", *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout
    assert "argparse" in loaded
    assert not loaded & {"streamlit", "numpy", "pandas", "pyarrow"}


@pytest.mark.parametrize("flags", [[], ["--server.port", "8600"]])
def test_without_a_command_streamlit_runs_the_app(monkeypatch, flags):
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda words, **_: calls.append(words))
    main(flags)
    [(command, script, *passed)] = calls
    assert (command, Path(script).parts[-2:], passed) == ("run", ("dashboard", "app.py"), flags)


def test_a_mistyped_command_names_the_real_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["fti", "data.csv"])
    assert "reproduce" in capsys.readouterr().err
