"""The import dialog's controls for a file's form."""

from dataclasses import replace

import streamlit as st

from ...datasets.formats import FORMATS
from ...datasets.reading import endings
from ...datasets.table import Options
from .data_choices import Choices

_SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|", "Space": " "}
_DECIMALS = {"Point": ".", "Comma": ","}
_ENCODINGS = {
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Japanese": "cp932",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "cp950",
    "Korean": "cp949",
    "Macintosh": "mac_roman",
}


def choose_options(name: str, choices: Choices) -> Options:
    """Offer to overrule the reader."""
    kind = FORMATS.get(endings(name)[0], "text")
    if kind not in ("text", "workbook", "ARFF", "AnnData"):
        return Options()

    def pick(label: str, values: dict[str, str]) -> str | None:
        control = choices.kept(label, None)
        chosen = st.selectbox(label, values, index=None, placeholder="Automatic", **control)
        return chosen and values[chosen]

    def typed(label: str, hint: str | None = None) -> str | None:
        control = choices.kept(label, "")
        return st.text_input(label, placeholder="Automatic", help=hint, **control) or None

    with st.expander("How the file is read"), st.container(horizontal=True):
        if kind == "AnnData":
            hint = "The features: X, or a key of obsm or layers."
            return Options(representation=typed("Representation", hint))
        if kind == "ARFF":
            return Options(encoding=pick("Encoding", _ENCODINGS))
        header_row = st.number_input(
            "Header row",
            min_value=0,
            value=None,
            placeholder="Automatic",
            help="The row that names the columns, counting from 1; 0 if there is none.",
            **choices.kept("header", None),
        )
        options = Options(header_row, decimal=pick("Decimal mark", _DECIMALS))
        if kind == "workbook":
            return replace(options, sheet=typed("Sheet"))
        return replace(
            options, separator=pick("Separator", _SEPARATORS), encoding=pick("Encoding", _ENCODINGS)
        )
