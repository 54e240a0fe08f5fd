"""A throwaway site with community data, and a browser-like client for it."""

import gzip
import http.client
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from lxml import etree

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


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


@contextmanager
def serving(
    port: int, workers: int = 0, killed: bool = False, command: list[str] = COMMAND
) -> Iterator[int]:
    """A fresh `armybuilder serve` on loopback. Gives its process id."""
    command = [
        *command,
        "serve",
        "--port",
        str(port),
        *(["--workers", str(workers)] if workers else []),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as process:
        try:
            assert process.stdout
            process.stdout.readline()  # it prints its address once it is listening
            yield process.pid
        finally:
            os.killpg(process.pid, signal.SIGKILL if killed else signal.SIGTERM)


@contextmanager
def server(workers: int = 0) -> Iterator[int]:
    """The same on a free port, which it gives."""
    with serving(port := free_port(), workers):
        yield port


class RefusedError(Exception):
    pass


class Browser:
    """Posts edits as the builder's page does, with its hidden fields and its fragments' hashes."""

    def __init__(self, port: int, cookies: dict[str, str], address: str = "127.0.0.1") -> None:
        """A site that is behind a proxy believes `address`."""
        self._address = address
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._cookies = dict(cookies)
        self.stamp: dict[str, str] = {}
        # Where the last answer sent it.
        self.location = ""
        # The hash of each fragment on the page, with those of the fragments inside it.
        self._fragments: dict[str, list[str]] = {}

    def fetch(self, path: str, form: dict[str, str] | None = None, partial: bool = False) -> bytes:
        """The answer as it came over the wire."""
        body = None if form is None else urlencode(self.stamp | form).encode()
        have = " ".join(self._fragments)
        headers = {"HX-Request": "true", "Have-Fragments": have} if body or partial else {}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"} if body else {}
        return self._send(path, body, headers)

    def upload(self, path: str, field: str, content: bytes) -> bytes:
        body = encode_multipart(BOUNDARY, self.stamp | {field: ContentFile(content, "file")})
        return self._send(path, body, {"Content-Type": MULTIPART_CONTENT, "Accept": "text/html"})

    def follow(self, other: "Browser") -> None:
        """Becomes another connection of the same browser."""
        self._cookies, self.stamp = dict(other._cookies), dict(other.stamp)

    def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> bytes:
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        headers |= {"Cookie": cookies, "Accept-Encoding": "gzip", "X-Forwarded-For": self._address}
        try:
            self._connection.request("POST" if body else "GET", path, body, headers)
            response = self._connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            raise
        if response.status not in (200, 302):
            raise RefusedError(f"{path} answered {response.status}.")
        self.location = response.headers.get("Location", "")
        for cookie in response.headers.get_all("Set-Cookie") or ():
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        return content

    def hang_up(self) -> None:
        self._connection.close()

    def open_unit(self, url: str, ref: str) -> None:
        self.request(f"{url}?{urlencode({'open': ref, 'tab': self.stamp['tab']})}", partial=True)

    def request(self, path: str, form: dict[str, str] | None = None, partial: bool = False) -> str:
        content = self.fetch(path, form, partial)
        page = (gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content).decode()
        act = page.partition('<form id="act"')[2].partition("</form>")[0]
        self.stamp |= dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)">', act))
        if act:
            self._show(page)
        return page

    def _show(self, page: str) -> None:
        def keep(digest: str) -> None:
            shown[digest] = self._fragments[digest]
            for inner in shown[digest]:
                if inner not in shown:
                    keep(inner)

        shown: dict[str, list[str]] = {}
        holders: dict[object, list[str]] = {}
        for element in etree.HTML(page).iterfind(".//*"):
            if not (digest := element.get("data-hash") or element.get("data-same")):
                continue
            if element.tag == "template":
                keep(digest)
            else:
                shown[digest] = holders[element] = []
            above = next((each for each in element.iterancestors() if each in holders), None)
            holders.get(above, []).append(digest)
        self._fragments = shown
