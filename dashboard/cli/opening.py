"""``volumelab open``: the dashboard, starting from a table or a saved scene."""

import threading
import time
import webbrowser
from argparse import Namespace
from urllib.parse import urlencode

from streamlit import config, runtime
from streamlit.web.server.server_util import get_url

from ..analysis.discovery.counting import with_suggested_unknown
from ..scene.importing import PAGE_LIMITS
from ..scene.opening import offer, opens_in_discover
from ..scene.projecting import projected
from .fitting import load
from .progress import Progress
from .serving import serve


def open_file(arguments: Namespace) -> None:
    """Read the file, and serve it until the command is stopped. A bad file starts no server."""
    progress = Progress(arguments.quiet)
    scene, notes = load(arguments, PAGE_LIMITS, progress)
    progress.say(*notes)
    if arguments.unknown == "auto":
        scene, reason = with_suggested_unknown(scene, PAGE_LIMITS.classes)
        progress.say(reason)
    scene = scene if scene.projection else projected(scene)
    query = {"open": offer(scene)} | ({"page": "discover"} if opens_in_discover(scene) else {})
    threading.Thread(target=_announce, args=[query, arguments.no_browser], daemon=True).start()
    port = [] if arguments.port is None else [f"--server.port={arguments.port}"]
    serve(["--server.headless=true", "--logger.hideWelcomeMessage=true", *port])


def _announce(query: dict[str, str], only_print: bool) -> None:
    """Give the address once the server has settled on a port."""
    while not runtime.exists():
        time.sleep(0.05)
    address = f"{get_url(config.get_option('browser.serverAddress'))}/?{urlencode(query)}"
    print(f"Open {address}\nPress Ctrl+C to stop.", flush=True)
    if not only_print:
        webbrowser.open(address)
