"""A command replaces a file by the whole of its results, or not at all."""

import errno
import os
import sys

import pytest

from volumelab.dashboard.cli import main

from .test_fit import folder  # noqa: F401

FIT = ["fit", "pets.csv", "--label", "pet", "-q"]


@pytest.mark.parametrize(
    ("fault", "status"),
    [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left on device"), 2)],
)
def test_a_write_that_fails_leaves_the_old_file(tmp_path, monkeypatch, capsys, fault, status):
    def write(table, file, **_):
        file.write(b"n,a,b\n1,2,3\n")
        raise fault

    (tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr("volumelab.dashboard.cli.fitting.write_csv", write)
    with pytest.raises(SystemExit) as caught:
        main([*FIT, "-o", "out.csv"])
    assert (caught.value.code, (tmp_path / "out.csv").read_text()) == (status, "old")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.csv", "pets.csv"]
    assert status == 130 or "out.csv: No space left" in capsys.readouterr().err


def test_standard_input_is_never_overwritten(tmp_path, monkeypatch, capsys):
    before = (tmp_path / "pets.csv").read_bytes()
    with (tmp_path / "pets.csv").open() as file, pytest.raises(SystemExit, match="2"):
        monkeypatch.setattr(sys, "stdin", file)
        main(["fit", "-", "-o", "pets.csv"])
    assert "is the input" in capsys.readouterr().err
    assert (tmp_path / "pets.csv").read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_link_a_mode_and_a_device_stay_what_they_are(tmp_path):
    target, link = tmp_path / "private.csv", tmp_path / "link.csv"
    target.touch(0o600)
    link.symlink_to(target)
    main([*FIT, "-o", "link.csv"])
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o600
    assert len(target.read_text().splitlines()) == 151
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        main([*FIT, "-o", "pipe"])
        assert reader.read() == target.read_text() and pipe.is_fifo()


def test_our_own_fault_is_logged_and_not_blamed_on_the_input(tmp_path, monkeypatch, capsys):
    def broken(*_):
        raise ValueError("shapes do not match")

    monkeypatch.setattr("volumelab.dashboard.cli.fitting.results_table", broken)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(SystemExit, match="1"):
        main(FIT)
    [log], message = tmp_path.glob("*.log"), capsys.readouterr().err
    assert "not in your input" in message and str(log) in message and message.count("\n") == 1
    assert "ValueError: shapes do not match" in log.read_text()
