import errno
import io
import os
import socket
from contextlib import ExitStack
from importlib.util import find_spec
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application

from armybuilder.common.first_admin import first_admin_path, token_file
from armybuilder.jobs.processes import running_workers
from armybuilder.management.base import SiteCommand
from armybuilder.site.network import lan_address
from armybuilder.site.serving import serve_alone
from rules.errors import InputError

_EVERY_INTERFACE = ("0.0.0.0", "::")
_LOOPBACK = "127.0.0.1"


class Command(SiteCommand):
    help = "Serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", default="8000", help="0 takes a free one (default: 8000)")
        parser.add_argument(
            "--lan",
            action="store_true",
            help="let devices on this network in, and print an address and a QR code for them",
        )
        parser.add_argument("--workers", metavar="N", help="serve from N gunicorn processes")

    def handle(self, *args: Any, host: str | None, port: str, lan: bool, **options: Any) -> None:
        workers = _worker_count(options["workers"])
        public = settings.PUBLIC_URL
        host = (host or ("0.0.0.0" if lan else _LOOPBACK)).strip("[]")
        everywhere = host in _EVERY_INTERFACE
        # The address that other devices use.
        outside = lan_address() if everywhere else host
        if lan and not outside:
            raise InputError("This computer is on no network, so --lan has no address to offer.")
        with _listen(host, _port_number(str(port))) as listener, ExitStack() as stack:
            if not workers:
                stack.enter_context(running_workers())
            # Before the address is given out, so that it answers at once.
            get_internal_wsgi_application()
            number = listener.getsockname()[1]
            here = f"http://{_in_url(_LOOPBACK if everywhere else host)}:{number}"
            self.stdout.write(f"Army Builder is at {here}/")
            if outside:
                settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, _in_url(outside)]
                if lan:
                    self._offer_on_lan(f"http://{_in_url(outside)}:{number}")
            if path := first_admin_path():
                self._offer_admin(
                    public or here, path, logged=bool(public) and not self.stdout.isatty()
                )
            self.stdout.write(f"Data is kept in {settings.HOME}. Press Ctrl-C to stop.")
            if workers:
                from armybuilder.site.prefork import Server

                Server(listener, workers).run()
            else:
                serve_alone(listener)

    def _offer_admin(self, site: str, path: str, logged: bool) -> None:
        link = site + path
        if logged:
            link = link.replace(path.split("/")[-2], "TOKEN") + f" with the TOKEN in {token_file()}"
        self.stdout.write(f"To edit game data, create an admin at {link}")

    def _offer_on_lan(self, url: str) -> None:
        settings.PUBLIC_URL = settings.PUBLIC_URL or url
        code = io.StringIO()
        segno.make(f"{url}/", micro=False).terminal(out=code, compact=True, border=2)
        self.stdout.write(f"On this network, open {url}/ or scan:\n{code.getvalue()}")


def _worker_count(text: str | None) -> int:
    if text is None:
        return 0
    if not (text.isdecimal() and len(text) <= 3 and int(text)):
        raise InputError(f"--workers must be a number from 1 to 999, not “{text}”.")
    if not find_spec("gunicorn"):
        raise InputError(
            "--workers needs gunicorn, which does not run on Windows. "
            "Elsewhere, install it with: pip install 'armybuilder[host]'"
        )
    return int(text)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise InputError(f"The port must be a number from 0 to 65535, not “{text}”.")
    return int(text)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except TypeError:  # a name that cannot be encoded
        reason = "that is no host name"
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        known = error.errno is not None and error.errno in errno.errorcode
        reason = os.strerror(error.errno or 0) if known else "no such host"
    raise InputError(f"Cannot listen on {host}, port {port}: {reason}.")
