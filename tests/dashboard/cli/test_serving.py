import pytest

from volumelab.dashboard.cli.serving import users_flags


@pytest.fixture
def configure(tmp_path, monkeypatch):
    def write(folder, text):
        (tmp_path / folder / ".streamlit").mkdir(parents=True)
        (tmp_path / folder / ".streamlit" / "config.toml").write_text(text)

    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "home")
    return write


def test_the_users_files_outrank_ours_and_the_folders_outranks_the_homes(configure):
    configure("home", "[server]\nmaxUploadSize = 5\nport = 9\n[theme.dark]\ntextColor = '#fff'")
    configure("course", "[server]\nmaxUploadSize = 7\nallowedHosts = ['a', 'b']")
    assert users_flags([]) == [
        "--server.maxUploadSize=7",
        "--theme.dark.textColor=#fff",
        "--server.allowedHosts=a",
        "--server.allowedHosts=b",
    ]


def test_flags_and_the_environment_outrank_the_users_files(configure, monkeypatch):
    configure("course", "[server]\nmaxUploadSize = 7\nallowedHosts = ['a']")
    monkeypatch.setenv("STREAMLIT_SERVER_MAX_UPLOAD_SIZE", "3")
    assert users_flags(["--server.allowedHosts", "c"]) == []
