"""What the user has chosen in the import dialog. It outlasts the guesses that it overrules."""

from collections.abc import Callable
from typing import Any

import streamlit as st

_STORE = "data-choices"


class Choices:
    """The controls that the user has changed for one file. All others follow the guess."""

    def __init__(self, file: str) -> None:
        if st.session_state.get(_STORE, (None,))[0] != file:
            st.session_state[_STORE] = file, {}
        self.given: dict[str, Any] = st.session_state[_STORE][1]

    def control(
        self,
        name: str,
        value: Any,
        meaning: Callable[[Any], Any] = lambda value: value,
        widget: str | None = None,
    ) -> dict[str, Any]:
        """Return the arguments with which a widget shows ``value``, and records a change to it.

        The ``meaning`` of its new value is recorded. Two widgets for one choice need a name each.
        """
        key = f"data-{widget or name}"
        # In every run: a widget whose script is still loading misses a value that is sent once, and
        # then reports its empty default as the user's choice.
        st.session_state[key] = value

        def record() -> None:
            self.given[name] = meaning(st.session_state[key])

        return {"key": key, "on_change": record}

    def kept(self, name: str, default: Any) -> dict[str, Any]:
        """Return `control` for a widget that shows the user's choice, or else ``default``."""
        return self.control(name, self.given.get(name, default))

    @staticmethod
    def forget() -> None:
        st.session_state.pop(_STORE, None)
