"""An organiser's paste, from the post to the finished table."""

import re
import time
from typing import NamedTuple

from bench.site import Browser, server
from rules.catalogue.game import Game


class Checked(NamedTuple):
    seconds: float
    rows: int


def check_paste(text: str, game: Game, limit: int) -> Checked:
    """On a fresh server, whose worker has yet to load the game."""
    with server() as port:
        browser = Browser(port, {})
        form = dict(re.findall(r'name="(csrf\w+)" value="(\w+)"', browser.request("/events/")))
        start = time.perf_counter()
        terms = {"release": game.release, "limit": str(limit), "text": text}
        browser.request("/events/", form | terms)
        (url,) = re.findall(r'href="(/events/\w+/)"', browser.request("/events/"))
        while "<progress" in (page := browser.request(url)):
            time.sleep(0.2)
        return Checked(time.perf_counter() - start, page.count('<th scope="row">'))
