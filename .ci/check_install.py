"""Installs the last commit from its git URL into a clean venv, and serves from another folder."""

import os
import re
import subprocess
import tempfile
import threading
import urllib.request
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url: str) -> str:
    with _OPENER.open(url, timeout=30) as response:
        assert response.headers["Content-Security-Policy"], f"{url} has no CSP"
        return response.read().decode(errors="replace")


def check_page(site: str, path: str, expected: str) -> None:
    page = fetch(site + path)
    assert expected in page, f"{path} does not mention {expected}"
    assets = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page))
    assert any(".css" in asset for asset in assets), f"{path} has no style sheet"
    for asset in assets:
        assert fetch(site + asset), f"{asset} is empty"
    print(f"{path} and its {len(assets)} static files are served")


def check(folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / "bin"
    install = [scripts / "pip", "install", "--quiet", "--constraint", CHECKOUT / "requirements.txt"]
    subprocess.run([*install, f"git+{CHECKOUT.as_uri()}"], check=True, cwd=folder)
    env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "PYTHONPATH")}
    env["ARMYBUILDER_HOME"] = str(folder / "home")
    serve = [scripts / "armybuilder", "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        deadline = threading.Timer(180, server.kill)
        deadline.start()
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            assert address, "serve printed no address"
            check_page(address[0], "/", "Vermin Swarm")
            check_page(address[0], "/admin/login/", "Password")
        finally:
            deadline.cancel()
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
