"""The page and the command line. Importing this package loads no Streamlit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .live.notebook import Page

__all__ = ["show"]


def show(table: Any, label: Any = None, *, height: int = 720, **options: Any) -> Page:
    """Show Discover and the playground on a table, inline in a notebook.

    The kernel serves the page to this machine only. Outside a notebook, its address is printed.

    Parameters
    ----------
    table : DataFrame or path
        It is not changed.
    label : column name, optional
        Class names, missing where a row has none. By default it is guessed.
    height : int
        In pixels.
    **options
        The flags of ``volumelab fit``, such as ``id``, ``features``, ``truth`` and ``unknown``.

    Returns
    -------
    Page
        Its ``results()`` is the table with each row's class, as of the last edit on the page.
    """
    from .live.notebook import open_page

    return open_page(table, height, label=label, **options)
