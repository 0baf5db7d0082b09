"""Stock Firefox, driven through WebDriver BiDi. Playwright needs a patched build of its own."""

import base64
import json
import os
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import websocket

PATIENCE_SECONDS = 90
SETTINGS = {
    # It looks up no name and uses no proxy, so it cannot call home.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    # Fewer processes start sooner.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "browser.newtab.preload": False,
}
USE_PRINT_RULES = """() => {
    for (const {media} of [...document.styleSheets].flatMap(sheet => [...sheet.cssRules]))
        if (media) media.mediaText = media.mediaText.replaceAll("print", "all").replaceAll("screen", "tty");
}"""


class FirefoxPage:
    """The few methods of Playwright's page that the tests of both browsers need."""

    def __init__(self, socket):
        self.socket = socket
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def set_viewport_size(self, size):
        self.ask("browsingContext.setViewport", context=self.tab, viewport=size)

    def evaluate(self, script):
        """`script` is an expression, or a function to call."""
        call = "async it => JSON.stringify(await (it instanceof Function ? it() : it) ?? null)"
        target = {"context": self.tab}
        reply = self.ask(
            "script.evaluate", expression=f"({call})({script})", target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def emulate_media(self, media):
        """BiDi has no such command, so the page's own rules are switched, until it is left."""
        if media == "print":
            self.evaluate(USE_PRINT_RULES)

    def pdf(self, page_ranges):
        printed = self.ask("browsingContext.print", context=self.tab, pageRanges=[page_ranges])
        return base64.b64decode(printed["data"])


@contextmanager
def firefox_page(program, profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in SETTINGS.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen([*command, "about:blank"], env=os.environ | {"HOME": str(profile)}) as browser:
        try:
            address = "ws://{ws_host}:{ws_port}/session".format(**_server(browser, profile))
            with closing(
                websocket.create_connection(address, PATIENCE_SECONDS, suppress_origin=True)
            ) as socket:
                yield FirefoxPage(socket)
        finally:
            browser.terminate()


def _server(browser, profile):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while browser.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, ValueError):
            return json.loads((profile / "WebDriverBiDiServer.json").read_text())
        time.sleep(0.1)
    raise RuntimeError("Firefox did not start")
