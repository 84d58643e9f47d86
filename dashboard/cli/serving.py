"""Starting the dashboard, with the user's own Streamlit settings above the packaged ones."""

import os
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

APP = Path(__file__).parents[1] / "app.py"
_CONFIG = Path(".streamlit", "config.toml")


def serve(flags: Sequence[str]) -> None:
    """Run Streamlit until it is stopped."""
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP), *users_flags(flags), *flags], prog_name="streamlit")


def users_flags(given: Sequence[str]) -> list[str]:
    """Return as flags the settings in the user's files that the packaged file would override.

    Streamlit ranks the file beside a script above the user's own, and only flags and environment
    variables higher still. Those that are ``given`` or set therefore keep their place.
    """
    from streamlit.config import get_config_options

    packaged = _settings(APP.parent / _CONFIG)
    own = _settings(Path.home() / _CONFIG) | _settings(Path.cwd() / _CONFIG)
    flagged = {word.partition("=")[0].removeprefix("--") for word in given}
    return [
        f"--{name}={item}"
        for name, value in own.items()
        if name in packaged.keys() - flagged
        and get_config_options()[name].env_var not in os.environ
        for item in _items(name, value)
    ]


def _items(name: str, value: Any) -> list[Any]:
    if name == "server.allowedHosts" and value == []:
        return ["*"]  # No flag can say “an empty list”, which admits every host.
    return value if isinstance(value, list) else [value]


def _settings(path: Path) -> dict[str, Any]:
    try:
        return dict(_flattened(tomllib.loads(path.read_text("utf-8"))))
    except (OSError, ValueError):
        return {}  # Streamlit reads the same file next, and reports what is wrong with it.


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
