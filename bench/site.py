"""A throwaway site with community data, and a browser-like client for it."""

import http.client
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

COMMAND = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def corpus() -> Path:
    folder = Path(os.environ.get("ARMYBUILDER_SHARED", "../shared")) / "corpus"
    if not folder.is_dir():
        sys.exit("Set ARMYBUILDER_SHARED to the folder that holds corpus/.")
    return folder


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def run(*arguments: str) -> Usage:
    """Runs one of our commands in a process of its own."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"armybuilder {' '.join(arguments)} failed.")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Usage(time.perf_counter() - start, kilobytes / 1024)


@contextmanager
def server() -> Iterator[int]:
    """Gives the port of a fresh `armybuilder serve` on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*COMMAND, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            process.stdout.readline()  # it prints its address once it is listening
            yield port
        finally:
            process.terminate()


class Browser:
    """Posts edits as the builder's page does, with the hidden fields of the last answer."""

    def __init__(self, port: int, cookies: dict[str, str]) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._cookies = dict(cookies)
        self._stamp: dict[str, str] = {}

    def request(self, path: str, form: dict[str, str] | None = None) -> str:
        headers = {"Cookie": "; ".join(f"{k}={v}" for k, v in self._cookies.items())}
        body = None if form is None else urlencode(self._stamp | form)
        if body:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        self._connection.request("POST" if body else "GET", path, body, headers)
        response = self._connection.getresponse()
        page = response.read().decode()
        if response.status != 200:
            sys.exit(f"{path} answered {response.status}.")
        for cookie in response.headers.get_all("Set-Cookie") or ():
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)">', page[:6000])
        self._stamp |= dict(fields)
        return page
