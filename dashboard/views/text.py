"""Showing users' text where Streamlit expects Markdown."""

import re


def plain(text: object) -> str:
    """Escape text so that Markdown, emoji codes, colours, formulas and links stay as typed."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).split()))
    # Streamlit reads :codes:, arrows and addresses after escapes are resolved; a joiner parts them.
    return re.sub(r"(\\[:@-]|(?<=www)\\\.)", "\u2060\\1\u2060", escaped)
