"""Checking a step's LaTeX before any student sees it."""

from math_core import LatexError, LatexToMathML

#: What the page's KaTeX knows and the checker does not, each with its like.
_SPELLINGS = {"{smallmatrix}": "{matrix}", r"\tag": r"\text"}


def checked_formula(formula: str) -> str:
    """Return the formula on one line, or raise ``ValueError`` to say where it is broken."""
    # Streamlit puts a formula between dollar signs in Markdown, so one of them would end it.
    if "$" in formula:
        raise ValueError("Write LaTeX without dollar signs")
    text = formula = " ".join(formula.split())
    for theirs, ours in _SPELLINGS.items():
        text = text.replace(theirs, ours)
    checker = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
    try:
        checker.convert_with_local_state(text, displaystyle=True)
    except LatexError as error:
        cause = str(error).partition(": ")[2].rstrip(".")
        raise ValueError(f"Its LaTeX is broken. {cause}") from None
    return formula
