import re

import pytest
from django.test import Client

PASSWORD = "horse-staple-9"
NEW = {"new_password1": "other-staple-7", "new_password2": "other-staple-7"}
RESET_LINK = r"/account/reset/[\w/-]+"


class Visitor(Client):
    def start(self, name):
        return self.post("/games/chaos/new/", {"faction": "chaos-space-marines", "name": name}).url

    @property
    def names(self):
        return {row.name for row in self.get("/").context["lists"]}

    def sign_up(self, username="ann", **more):
        fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        return self.post("/account/sign-up/", fields | more)

    def sign_in(self, username="ann", password=PASSWORD):
        return self.post("/account/sign-in/", {"username": username, "password": password})

    def make_link(self, **fields):
        return re.search(r"/recover/\w+", self.post("/account/link/", fields).text)[0]


@pytest.fixture
def laptop(starters):
    visitor = Visitor()
    visitor.list_url = visitor.start("Laptop")
    return visitor


@pytest.fixture
def phone(db):
    return Visitor()
