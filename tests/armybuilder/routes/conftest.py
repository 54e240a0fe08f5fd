"""A site with one of everything, whose names all hold markup, and a browser for each visitor."""

import re
from copy import deepcopy
from html import escape
from typing import NamedTuple

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.http import HttpResponse
from django.test import Client, RequestFactory

from armybuilder.accounts.mail import confirmation_link
from armybuilder.accounts.resets import reset_link
from armybuilder.bundles import exporting
from armybuilder.bundles.models import Export, Import
from armybuilder.events.models import Entry, Event
from armybuilder.games.list_files import export
from armybuilder.games.models import Game
from armybuilder.games.releases import find_game
from armybuilder.games.starters import starter_slugs
from tests.armybuilder.accounts.conftest import Visitor
from tests.armybuilder.conftest import Tab
from tests.armybuilder.routes.table import AUDIENCES, LINK_HOLDER, VISITORS
from tests.battlescribe_files import catalogue, system, zipped
from tests.factories import GameFactory, UserFactory

MARKUP = '<i title="x">'
PRIVATE = "Hushed"
JUDGES_NOTE, OWN_NOTES = "Whispered", "Scribbled"
_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b", re.IGNORECASE)
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
_IN_CHAOS = {
    "game": "slug",
    "faction": "game__slug",
    "armyrule": "game__slug",
    "trait": "faction__game__slug",
    "detachment": "faction__game__slug",
    "unit": "faction__game__slug",
    "option": "faction__game__slug",
}


class Visit(NamedTuple):
    response: HttpResponse
    text: str
    writes: list[str]


class Site:
    def __init__(self):
        self.browsers = {visitor: Visitor() for visitor in VISITORS}
        self.rows = {name: self._marked_row(name, path) for name, path in _IN_CHAOS.items()}
        self.jobs = self._keep_the_game()
        self._play()

    @staticmethod
    def _marked_row(name, path):
        rows = apps.get_model("games", name).objects.filter(**{path: "chaos"})
        rows.update(name=Concat("name", Value(MARKUP)))
        return rows.order_by("pk").last().pk

    def _keep_the_game(self):
        """Signs the staff in, publishes the marked names, and gives the pages of their jobs."""
        self.other_game = GameFactory()
        games = {"editor": Game.objects.get(slug="chaos"), "other editor": self.other_game}
        for visitor, game in games.items():
            user = UserFactory(is_staff=True)
            user.edited_games.add(game)
            self.browsers[visitor].force_login(user)
        admin = self.browsers["admin"]
        admin.force_login(UserFactory(admin=True))
        for faction in games["editor"].factions.all():
            faction.mark_edited()
        releasing, files = (f"/admin/{app}/{self.rows['game']}/" for app in ("releasing", "files"))
        published = admin.post(admin.post(f"{releasing}review/").url, {"note": MARKUP}).url
        archive = SimpleUploadedFile("a.zip", zipped({"a.gst": system(), "b.cat": catalogue()}))
        sheet = SimpleUploadedFile("a.csv", admin.get(f"{files}prices/sheet/").getvalue())
        pages = {
            "releases": published,
            "review": admin.post(f"{releasing}review/").url,
            "upload": admin.post("/admin/releasing/upload/", {"files": [archive]}).url,
            "library": admin.post("/admin/releasing/library/", {"repository": "a/b"}).url,
            "export": admin.post(f"{files}export/").url,
            "preview": admin.post(f"{files}prices/", {"sheet": sheet}).url,
        }
        return {page: url.split("/")[-2] for page, url in pages.items()}

    def _play(self):
        owner, name = self.browsers["owner"], PRIVATE + MARKUP
        self.browsers["other player"].start("Another")
        tab = Tab(owner, owner.start(name))
        offers = tab.report.detachments[0].menu.leaves
        unit = next(offer.name for offer in offers if offer.name.startswith("Bloodletters"))
        assert MARKUP in unit
        tab.edit("notes", ref=tab.add(unit), notes=name + OWN_NOTES)
        self.list_id, self.token = tab.url.split("/")[2], tab.share().split("/")[-1]
        self.binned = owner.start(name).split("/")[2]
        owner.post(f"/lists/{self.binned}/delete/")
        event = {"name": name, "release": find_game("chaos").release, "limit": 1500}
        self.event = owner.post("/events/", event | {"text": tab.share()}).url.split("/")[2]
        self._run_the_event(export(tab.report, "json"))
        owner.post("/lists/import-all/", {"text": name})
        self.imported = Import.objects.get().pk
        owner.get("/lists/export-all/")
        self.exported = Export.objects.get().pk
        self.recovery = owner.make_link().split("/")[-1]
        self.user = User.objects.create(username=name)
        self.reset = reset_link(RequestFactory().get("/"), self.user).split("/")[-2]
        self.confirmation = confirmation_link(RequestFactory().get("/"), self.user).split("/")[-2]

    def _run_the_event(self, file):
        owner, entrant, judge = (self.browsers[name] for name in ("owner", "entrant", "judge"))
        event = Event.objects.get()
        url = event.get_absolute_url()
        owner.post(f"{url}setup/", {"limit": 1500, "notes": MARKUP, "expected": f"Late{MARKUP}"})
        owner.post(f"{url}setup/", {"do": "invite", "judge": f"Judge{MARKUP}"})
        invitation = event.invitations.get()
        judge.post(invitation.get_absolute_url())
        entrant.post(event.public_url, {"name": MARKUP, "file": SimpleUploadedFile("a", file)})
        self.entry = Entry.objects.last()
        judge.post(self.entry.get_absolute_url(), {"do": "allow", "note": JUDGES_NOTE + MARKUP})
        owner.post(f"{url}publish/")
        self.keys = {"code": event.code, "entry": self.entry.token, "token": invitation.pk}
        self.keys["receipt"] = self.entry.receipt

    def address(self, route, visitor="owner"):
        tokens = {"reset": self.reset, "confirm": self.confirmation, "^recover": self.recovery}
        # Knowing a list's id is no help where a link's token is asked for.
        token = self.list_id
        if visitor in LINK_HOLDER:
            token = next((tokens[part] for part in route.split("/") if part in tokens), self.token)
        if "^" in route or "$" in route:
            return self._matching(route, token)
        if route.startswith("e/"):
            # The others try a key of the same event that they may have.
            wrong = self.event if "<str:code>" in route else self.keys["code"]
            is_known = visitor in AUDIENCES[route]
            values = {k: v if is_known else wrong for k, v in self.keys.items()} | {"ending": "txt"}
            return "/" + _PARAMETER.sub(lambda found: values[found[1]], route)
        parts = route.split("/")
        row = next((self.rows[part] for part in parts if part in self.rows), self.rows["game"])
        if {"game", "delete"} <= set(parts):
            row = self.other_game.pk  # a built-in game cannot be deleted
        values = {
            "list_id": self.binned if "restore" in parts else self.list_id,
            "token": token,
            "import_id": self.imported,
            "export_id": self.exported,
            "event_id": self.event,
            "job_id": next((self.jobs[p] for p in parts if p in self.jobs), self.jobs["review"]),
            "pk": self.rows["unit"] if "logic" in parts else row,
            "object_id": self.user.pk if "auth" in parts else row,
            "user_id": self.user.pk,
            "id": self.user.pk,
            # The example of Chaos asks for names that have no markup.
            "slug": starter_slugs()[-1] if "example" in parts else "chaos",
            "key": "chaos-space-marines",
            "action": "rename",
            "ending": "txt",
            "kind": "entry",
            "number": self.entry.pk if "events" in parts else 1,
            "content_type_id": 1,
        }
        return "/" + _PARAMETER.sub(lambda found: str(values[found[1]]), route)

    @staticmethod
    def _matching(route, token):
        examples = {
            "^api": "/api/v1/games",
            "^recover": f"/recover/{token}/",
            "^s/(?P<token>[^/]*)": f"/s/{token}",
            "^s/(?P<token>[A": f"/s/{token})./here",
            "^s/(?P<token>[^/]+)": f"/s/{token}/print/).",
            "admin/^": "/admin/games/",
            "admin/(": "/admin/nowhere/",
        }
        return next(address for start, address in examples.items() if route.startswith(start))

    def visit(self, route, visitor, method, csrf=False):
        """Leaves the site and the browser as they were."""
        browser, writes = Client(enforce_csrf_checks=csrf), []
        browser.cookies = deepcopy(self.browsers[visitor].cookies)

        def note(execute, sql, *rest):
            if _WRITE.match(sql):
                writes.append(sql[:60])
            return execute(sql, *rest)

        with transaction.atomic(), connection.execute_wrapper(note):
            response = getattr(browser, method)(self.address(route, visitor))
            text = response.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        return Visit(response, text, writes)


@pytest.fixture
def site(starters, data_host, monkeypatch):
    data_host.offer("a/b", {"a.gst": system(f"Siege{escape(MARKUP)}", system_id="siege")})
    monkeypatch.setattr(exporting, "SECONDS_IN_A_REQUEST", 0)
    made = Site()
    monkeypatch.setattr(exporting, "SECONDS_IN_A_REQUEST", 600)
    return made
