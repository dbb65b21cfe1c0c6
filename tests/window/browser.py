"""Opens a room's page in Chromium as an Android phone, presses its main button, and prints what it saw as JSON.

Usage: browser.py URL FOLDER LANGUAGE... The download and a screenshot for each language go in FOLDER.
Run it in a network namespace, where chromedriver's port is free.
"""

import base64
import json
import os
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

DRIVER = "http://127.0.0.1:9515"
AGENT = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0 Mobile Safari/537.36"
FLAGS = "headless disable-gpu disable-quic no-first-run no-proxy-server disable-background-networking"
FLAGS += " disable-component-update disable-sync"
SURVEY = """
const buttons = [...document.querySelectorAll('.button')];
return {
    language: document.documentElement.lang,
    room: document.querySelector('h1').textContent,
    links: buttons.map(button => button.href),
    lowest: Math.max(...buttons.map(button => button.getBoundingClientRect().bottom)),
    width: document.documentElement.scrollWidth,
    fetched: performance.getEntriesByType('resource').length,
};
"""
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(method: str, path: str, **body: object) -> Any:  # noqa: ANN401
    data = json.dumps(body).encode() if method == "POST" else None
    with opener.open(urllib.request.Request(DRIVER + path, data, method=method), timeout=90) as reply:
        return json.load(reply)["value"]


def wait_until(what: str, is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not is_done():
        if time.monotonic() > deadline:
            sys.exit(f"browser.py: never saw {what}")
        time.sleep(0.1)


def is_driver_up() -> bool:
    try:
        return bool(call("GET", "/status")["ready"])
    except OSError:
        return False


def visit(session: str, url: str, folder: Path, language: str) -> object:
    override = {"userAgent": AGENT, "acceptLanguage": language}
    call("POST", f"{session}/goog/cdp/execute", cmd="Emulation.setUserAgentOverride", params=override)
    call("POST", f"{session}/url", url=url)
    (folder / f"page-{language}.png").write_bytes(base64.b64decode(call("GET", f"{session}/screenshot")))
    return call("POST", f"{session}/execute/sync", script=SURVEY, args=[])


def main(url: str, folder: Path, languages: list[str]) -> None:
    options = {
        # Chromium does not start as root with its sandbox.
        "args": [f"--{flag}" for flag in FLAGS.split() + ["no-sandbox"] * (os.geteuid() == 0)],
        "mobileEmulation": {"deviceMetrics": {"width": 360, "height": 640, "pixelRatio": 2}},
        "prefs": {"download.default_directory": str(folder)},
    }
    wait_until("chromedriver", is_driver_up)
    opened = call("POST", "/session", capabilities={"alwaysMatch": {"goog:chromeOptions": options}})
    session = f"/session/{opened['sessionId']}"
    try:
        pages = [visit(session, url, folder, language) for language in languages]
        # A headless browser has nobody to ask whether to keep a file that came over plain HTTP.
        keep = {"behavior": "allow", "downloadPath": str(folder)}
        call("POST", f"{session}/goog/cdp/execute", cmd="Browser.setDownloadBehavior", params=keep)
        (button,) = call("POST", f"{session}/element", using="css selector", value=".main").values()
        call("POST", f"{session}/element/{button}/click")
        wait_until("the download", lambda: any(folder.glob("*.apk")) and not any(folder.glob("*.crdownload")))
        print(json.dumps(pages))
    finally:
        call("DELETE", session)


if __name__ == "__main__":
    driver = subprocess.Popen(["chromedriver", "--port=9515"], stdout=subprocess.DEVNULL)
    try:
        main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
    finally:
        driver.terminate()
