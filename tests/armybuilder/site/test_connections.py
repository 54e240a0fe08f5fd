import re
import socket
from contextlib import ExitStack
from urllib.request import urlopen

import pytest

from armybuilder.site.serving import MAX_CONNECTIONS
from tests.armybuilder.management.test_cli import start  # noqa: F401


def test_more_idle_connections_than_the_limit_do_not_stop_the_server(start):  # noqa: F811
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * MAX_CONNECTIONS), hard))
    server = start("manage.py", "serve", "--port", "0")
    with ExitStack() as stack:
        stack.callback(server.communicate)
        stack.callback(server.terminate)
        port = int(re.search(r"http://[^:]+:(\d+)", server.stdout.readline())[1])

        def connect(many):
            address = ("127.0.0.1", port)
            return [stack.enter_context(socket.create_connection(address, 30)) for _ in range(many)]

        def is_healthy():
            with urlopen(f"http://127.0.0.1:{port}/health/", timeout=30) as response:
                return response.status == 200

        hall = connect(600)
        assert is_healthy()
        hall[0].sendall(b"GET /health/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert hall[0].recv(100).startswith(b"HTTP/1.1 200")
        connect(MAX_CONNECTIONS - 500)
        assert is_healthy()
