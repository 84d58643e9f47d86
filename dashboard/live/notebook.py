"""The canvas on a table, inline in a notebook. It is served from a thread of the kernel."""

import html
import re
import socket
import threading
from importlib.resources import files
from numbers import Integral
from typing import Any

import pandas as pd
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route
from streamlit.config import get_config_options

from ...datasets.table import TableError
from ..analysis.discovery.counting import with_suggested_unknown
from ..exports.table import results_table
from ..scene.loading import load_scene
from ..scene.model import MAX_CLASSES, Scene, SceneError
from ..scene.projecting import projected
from .hosts import admit_printed_addresses
from .lab import Lab
from .server import routes


class Page:
    """A page that `show` has opened.

    Attributes
    ----------
    url : str
        Opens the same page in a tab of its own. It holds a secret, and works only on this machine.
    notes : list of str
        How the table was understood.
    """

    def __init__(self, scene: Scene, notes: list[str], table: pd.DataFrame | None) -> None:
        self.notes, self._lab, self._table = notes, Lab(scene), table
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/?lab={self._lab.token}"
        application = Starlette(routes=[Route("/", _page), *routes("")])
        # Reading its settings makes Streamlit log every connection, so that has to come first.
        get_config_options()
        admit_printed_addresses()
        config = uvicorn.Config(application, log_config=None, log_level="warning", lifespan="off")
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def results(self) -> pd.DataFrame:
        """Return the table with its results, as of the page's last edit.

        The columns added are ``predicted``, ``confidence``, ``novelty``, a score for each class,
        and ``given_label``, which holds the labels given here as well as the table's own.

        Raises
        ------
        ValueError
            If there is nothing to solve yet.
        """
        with self._lab.worker.lock:
            scene = self._lab.scene
            table = results_table(self._lab.worker.results(["MAVR"]))
        if self._table is None or scene.source is None or len(table) != len(self._table):
            return table.to_pandas()
        added = [name for name in table.column_names if name not in scene.source.table]
        return pd.concat(
            [self._table, table.select(added).to_pandas().set_axis(self._table.index)], axis=1
        )

    def close(self) -> None:
        """Stop serving the page. `results` goes on working."""
        self._server.should_exit = True
        self._thread.join()

    def __repr__(self) -> str:
        return "<Volume Lab page: results() returns the table with its classes>"


def open_page(table: Any, height: int, unknown: int | str = 0, **options: Any) -> Page:
    """Do what `volumelab.dashboard.show` says."""
    if unknown != "auto" and not (isinstance(unknown, Integral) and int(unknown) >= 0):
        raise SceneError(f'unknown must be a whole number, 0 or more, or "auto"; got {unknown!r}.')
    try:
        scene, notes = load_scene(
            table, unknown=0 if unknown == "auto" else int(unknown), **options
        )
    except TableError as error:
        raise TableError(_with_parameters(str(error))) from None
    if unknown == "auto":
        scene, reason = with_suggested_unknown(scene, MAX_CLASSES)
        notes.append(reason)
    scene = scene if scene.projection else projected(scene)
    notes = list(map(_with_parameters, notes))
    page = Page(scene, notes, table.copy() if isinstance(table, pd.DataFrame) else None)
    try:
        from IPython.display import display
    except ImportError:
        print(*notes, f"Open {page.url}", sep="\n")
        return page
    frame = f'<iframe src="{page.url}" title="Volume Lab" width="100%" height="{height:d}" '
    frame += f'style="border: 0"></iframe><p><small>{html.escape(" ".join(notes))}</small></p>'
    display({"text/html": frame, "text/plain": "\n".join([*notes, f"Open {page.url}"])}, raw=True)
    return page


def _with_parameters(message: str) -> str:
    """The reader's messages name the command's flags, which are keywords here."""
    return re.sub(
        r"\(--(no-)?([a-z-]+)\)",
        lambda flag: f"({flag[2].replace('-', '_')}={'False' if flag[1] else '…'})",
        message,
    )


async def _page(request: Request) -> HTMLResponse:
    return HTMLResponse((files(__package__) / "notebook.html").read_text("utf-8"))
