"""Finds a Chromium for the browser tests. Run as a script, it obtains one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def installed():
    """Return the browser named by $CHROMIUM or found on the path; None means Playwright's own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=installed(), args=QUIET)


def starts():
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            return False
    return True


def obtain():
    """Try Debian's package where we may install it, then Playwright's download."""
    playwright = [sys.executable, "-m", "playwright", "install", "chromium"]
    attempts = [[playwright], [[*playwright, "--with-deps"]]]
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        attempts.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]])
    for commands in attempts:
        if all(subprocess.run(command).returncode == 0 for command in commands) and starts():
            return
    sys.exit("No Chromium could be installed. Install one, or set CHROMIUM to its path.")


if __name__ == "__main__" and not starts():
    obtain()
