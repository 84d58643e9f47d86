"""Runs nginx on a free loopback port, in front of a server, as docs/classroom.md sets it up."""

import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "classroom.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def program(*names):
    """Return the first of these that is installed. Without one, skip the test, except under CI."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if found is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{names[0]} is not installed")
    return found


class Nginx:
    def __init__(self, server, folder):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://localhost:{self.port}/"
        location = re.search(r"```nginx\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
              access_log off; {"".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
              server {{
                listen 127.0.0.1:{self.port}; {location.replace("8501", str(server.port))}
              }}
            }}""")
        self._command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]

    def __enter__(self):
        self.process = subprocess.Popen(self._command)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.05)
        raise RuntimeError("nginx did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
