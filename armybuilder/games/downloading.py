"""Fetching a repository's archive from the data host."""

import hashlib
import socket
import ssl
import threading
import time
from collections.abc import Sequence
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, IncompleteRead
from typing import Any, NamedTuple, Protocol
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPErrorProcessor, Request, build_opener

from armybuilder import __version__
from armybuilder.games.library import Repository
from rules.errors import InputError
from rules.formats.battlescribe.unpack import MAX_BYTES, is_archive, read_contents

# A download has stalled when this long brings fewer than these bytes.
STALL_SECONDS = 20.0
STALL_BYTES = 100_000
MAX_SECONDS = 600.0
MAX_REDIRECTS = 5

# The download host of a data host, where it is known. Any other is believed about its own.
_DOWNLOAD_HOSTS = {"github.com": "codeload.github.com"}
_PORTS = {"http": 80, "https": 443}
_REDIRECTS = (301, 302, 303, 307, 308)
_SECONDS_BETWEEN_REPORTS = 0.5


class CountedProgress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int = 0) -> None: ...


class Download(NamedTuple):
    repository: Repository
    # By their paths in the repository.
    files: dict[str, bytes]
    # A hash of them. The archive's own bytes can differ for one and the same commit.
    digest: str


def download(repository: Repository, progress: CountedProgress) -> Download:
    progress(f"Downloading {repository}")
    content = _Transfer(repository).wait(progress)
    if not is_archive(content):
        sent = "something other than a zip archive" if content else "an empty answer"
        raise InputError(f"{_host(repository.archive_url)} sent {sent} for {repository}.")
    progress("Unpacking")
    prefix = f"{repository}/"
    unpacked = read_contents({str(repository): content})
    files = {path.removeprefix(prefix): unpacked[path] for path in sorted(unpacked)}
    # The top folder is named after the commit.
    if all("/" in path for path in files) and len({path.split("/")[0] for path in files}) == 1:
        files = {path.partition("/")[2]: file for path, file in files.items()}
    hashes = [(path, hashlib.sha256(file).hexdigest()) for path, file in files.items()]
    return Download(repository, files, hashlib.sha256(ascii(hashes).encode()).hexdigest())


def follow_redirect(visited: Sequence[str], location: str) -> str:
    """Where the last of the `visited` addresses leads: to the data host, or its download host."""
    sender = _host(visited[-1])
    try:
        address = urljoin(visited[-1], location)
        target, parts = _origin(address), urlsplit(address)
    except (ValueError, KeyError):
        parts = urlsplit("")
    if not (parts.hostname and parts.username is None and _is_plain(location)):
        raise InputError(f"{sender} redirects to {location[:100]!a}, which is no web address.")
    origins = list(dict.fromkeys(map(_origin, visited)))
    if known := _DOWNLOAD_HOSTS.get(origins[0][1]):
        origins.append(("https", known, _PORTS["https"]))
    if target[0] == "http" and _origin(visited[-1])[0] == "https":
        raise InputError(f"{sender} redirects from HTTPS to plain HTTP, which is not followed.")
    if target not in origins and origins[1:]:
        raise InputError(
            f"{sender} redirects to {parts.netloc}. Games are downloaded only from "
            f"{_host(visited[0])} and its one download host."
        )
    if len(visited) > MAX_REDIRECTS:
        raise InputError(f"{sender} redirects more than the {MAX_REDIRECTS} times allowed.")
    return address


def _is_plain(location: str) -> bool:
    return bool(location) and location.isascii() and location.isprintable() and " " not in location


def _origin(address: str) -> tuple[str, str, int]:
    parts = urlsplit(address)
    usual_port = _PORTS[parts.scheme]
    return parts.scheme, parts.hostname or "", parts.port or usual_port


def _host(address: str) -> str:
    return urlsplit(address).netloc


def _megabytes(size: int) -> str:
    return f"{size / 10**6:.1f} MB" if size >= 10**5 else f"{size:,} bytes"


class _AsItCame(HTTPErrorProcessor):
    """Keeps urllib from following a redirect, or raising on a status."""

    def http_response(self, request: Request, response: Any) -> Any:
        return response

    https_response = http_response


class _Transfer(threading.Thread):
    """A socket's timeout misses a slow drip and a name lookup, so this is watched from outside."""

    def __init__(self, repository: Repository) -> None:
        super().__init__(daemon=True)
        self._repository = repository
        self._visited = [repository.archive_url]
        self._content = bytearray()
        # 0 if the host does not say.
        self._length = 0
        self._error: Exception | None = None
        self._abandoned = False

    @property
    def _host(self) -> str:
        return _host(self._visited[-1])

    def wait(self, progress: CountedProgress) -> bytes:
        self.start()
        try:
            self._watch(progress)
        finally:
            self._abandoned = True
        if isinstance(self._error, OSError | HTTPException | UnicodeError):
            raise InputError(self._cause(self._error))
        if self._error:
            raise self._error
        return bytes(self._content)

    def _watch(self, progress: CountedProgress) -> None:
        started = lively = time.monotonic()
        size_then = reported = 0
        while True:
            self.join(min(_SECONDS_BETWEEN_REPORTS, STALL_SECONDS))
            if not self.is_alive():
                return
            now, size = time.monotonic(), len(self._content)
            if size - size_then >= STALL_BYTES:
                lively, size_then = now, size
            if now - lively > STALL_SECONDS:
                raise InputError(self._cause(TimeoutError()))
            if now - started > MAX_SECONDS:
                raise InputError(
                    f"The download of {self._repository} took more than the "
                    f"{MAX_SECONDS / 60:g} minutes allowed."
                )
            if size != reported:
                progress(f"Downloading {self._repository}: {self._so_far()}", size, self._length)
                reported = size

    def run(self) -> None:
        try:
            with self._open() as response:
                self._read(response)
        except Exception as error:
            self._error = error

    def _open(self) -> HTTPResponse:
        opener = build_opener(_AsItCame)
        while True:
            address = self._visited[-1]
            request = Request(address, headers={"User-Agent": f"armybuilder/{__version__}"})
            response: HTTPResponse = opener.open(request, timeout=STALL_SECONDS)
            if response.status == HTTPStatus.OK:
                return response
            response.close()
            if self._abandoned or response.status not in _REDIRECTS:
                raise HTTPError(address, response.status, "", response.headers, None)
            location = response.headers.get("Location", "")
            self._visited.append(follow_redirect(self._visited, location))

    def _read(self, response: HTTPResponse) -> None:
        self._length = response.length or 0
        while not self._abandoned:
            if max(self._length, len(self._content)) > MAX_BYTES:
                raise InputError(
                    f"The archive of {self._repository} is larger than the "
                    f"{MAX_BYTES // 10**6} MB allowed."
                )
            if not (chunk := response.read1(2**16)):
                break
            self._content += chunk
        if len(self._content) < self._length:
            raise IncompleteRead(b"")

    def _so_far(self) -> str:
        size = _megabytes(len(self._content))
        return f"{size} of {_megabytes(self._length)}" if self._length else size

    def _cause(self, error: object) -> str:
        host, repository = self._host, self._repository
        match error:
            case HTTPError(code=HTTPStatus.NOT_FOUND):
                ref = f", or it has no branch, tag or commit “{repository.ref}”"
                ending = ref if repository.ref else ""
                return (
                    f"Not found (404): {host} has no public repository {repository.name}{ending}."
                )
            case HTTPError(code=code):
                phrase = next((f" ({each.phrase})" for each in HTTPStatus if each == code), "")
                return f"{host} answered the request for {repository} with error {code}{phrase}."
            case URLError(reason=reason):
                return self._cause(reason)
            case TimeoutError():
                what = f"sent only {self._so_far()}" if self._content else "sent nothing"
                return (
                    f"The download of {repository} stalled: {host} {what}, and it timed out "
                    f"after {STALL_SECONDS:g} seconds."
                )
            case IncompleteRead() | OSError() if self._content or self._length:
                return f"The download of {repository} was cut off after {self._so_far()}."
            case IncompleteRead() | ConnectionResetError():
                return f"The download of {repository} was cut off: {host} closed the connection."
            case socket.gaierror() | UnicodeError():
                return f"Cannot reach {host}: its name was not found. Is the network down?"
            case ssl.SSLCertVerificationError(verify_message=message):
                return f"The certificate of {host} cannot be trusted: {message}."
            case HTTPException():
                return f"{host} answered with something other than HTTP."
        return f"Cannot connect to {host}: {getattr(error, 'strerror', None) or error}."
