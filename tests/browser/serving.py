"""Runs a Streamlit server on a free loopback port."""

import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

APP = Path(__file__).parents[2] / "dashboard" / "app.py"
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")


class Server:
    def __init__(self, command=(*STREAMLIT_RUN, APP), cwd=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://localhost:{self.port}/"
        self._command = [*command, f"--server.port={self.port}", "--server.headless=true"]
        self._cwd = cwd

    def __enter__(self):
        self._log = tempfile.NamedTemporaryFile(suffix=".log")
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, stdout=self._log, stderr=subprocess.STDOUT
        )
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.close()

    @property
    def log(self):
        return Path(self._log.name).read_text()
