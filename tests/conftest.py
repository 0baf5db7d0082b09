"""A real browser and a real JupyterLab, for the tests that look at what users see."""

import gc
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest
from courses import Folder
from playwright.sync_api import expect, sync_playwright

gc.set_threshold(50_000)  # as `course` does, whose commands the tests run in this process

PATIENCE_SECONDS = 90
SERVER_SETTINGS = {
    "ServerApp": {"open_browser": False, "allow_root": True, "ip": "127.0.0.1", "port": 0},
    "LabApp": {"open_browser": False, "extension_manager": "readonly"},
}
LAB_SETTINGS = {
    # Keep cells outside the window in the page, where a test can find them.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture
def page():
    """A page in headless Chromium. Playwright stops after each test, as its event loop would block others."""
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking", "--disable-component-update"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        yield page
        browser.close()


@dataclass(frozen=True)
class Lab:
    address: str
    token: str
    opening_page: str | None  # what the server would open in the browser, if the command named a file

    def url(self, path):
        return f"{self.address}{path}?token={self.token}"


@pytest.fixture
def start_jupyterlab(tmp_path_factory):
    """A function that serves a folder on a free loopback port, with its own settings, and returns a Lab.

    The settings lie in files, so that a documented command can be run word for word.
    """
    servers = []

    def start(folder, command=(sys.executable, "-m", "jupyterlab"), **variables):
        home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
        for name, settings in LAB_SETTINGS.items():
            file = home / "config/lab/user-settings" / f"{name.replace(':', '/')}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))
        environment = os.environ | {
            "JUPYTER_TOKEN": token,
            "COURSE_STILLS_ONLY": "",  # which collecting the lessons for nbval sets
            "IPYTHONDIR": str(home / "ipython"),
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
            **{f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in ("config", "data", "runtime")},
            **variables,
        }
        (home / "config/jupyter_server_config.json").write_text(json.dumps(SERVER_SETTINGS))
        with open(home / "log", "w") as log:
            servers.append(subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "is running at" not in (home / "log").read_text():
            if servers[-1].poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
            time.sleep(0.1)
        [details] = (home / "runtime").glob("jpserver-*.json")
        opening = next((path.as_uri() for path in (home / "runtime").glob("jpserver-file-to-run-*")), None)
        return Lab(json.loads(details.read_text())["url"], token, opening)

    yield start
    for server in servers:
        server.terminate()
        server.wait()


@pytest.fixture(scope="session")
def small_template(tmp_path_factory):
    return Folder.small(tmp_path_factory.mktemp("small")).root


@pytest.fixture
def small(small_template, tmp_path):
    """A copy of `Folder.small`."""
    return Folder(shutil.copytree(small_template, tmp_path / "course"))
