"""A stand-in on loopback for the host that games are downloaded from."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import unquote


class Server:
    """Answers each path in `answers` by calling it with the request, and any other with 404."""

    def __init__(self):
        self.answers, self.requests = {}, []
        self.closing = threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.requests.append(self.path)
                answer = server.answers.get(unquote(self.path), send(b"Not Found", status=404))
                try:
                    answer(self)
                except ConnectionError:
                    return  # the client has refused the rest

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._http.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


def send(body=b"", status=200, **headers):
    """An answer. It states no length unless `Content_Length` is given."""

    def answer(request):
        request.send_response(status)
        for name, value in headers.items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(body)

    return answer


def redirect(location):
    return send(status=302, Location=location)


class DataHost(Server):
    """As on GitHub, OWNER/REPO/archive/REF.zip redirects to a second host, `downloads`. Its
    archive has a top folder and no stated length, and other bytes each time that it is offered.
    """

    def __init__(self):
        super().__init__()
        self.downloads = Server()
        self._commits = count()

    def offer(self, repository, files, ref="HEAD"):
        """`files` is the path of a zip, or contents by name. Gives the archive."""
        if isinstance(files, Path):
            with zipfile.ZipFile(files) as given:
                files = {name: given.read(name) for name in given.namelist()}
        top, content = f"{repository.split('/')[1]}-{next(self._commits):07}", io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.mkdir(top)
            for name, data in files.items():
                archive.writestr(f"{top}/{name}", data)
        self.answer(repository, send(content.getvalue()), ref)
        return content.getvalue()

    def answer(self, repository, answer, ref="HEAD"):
        """Has the download host answer in any way."""
        path = f"/{repository}/zip/{next(self._commits)}"
        self.answers[f"/{repository}/archive/{ref}.zip"] = redirect(self.downloads.url + path)
        self.downloads.answers[path] = answer

    def close(self):
        super().close()
        self.downloads.close()
