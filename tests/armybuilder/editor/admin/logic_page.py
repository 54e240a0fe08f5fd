import lxml.html
from django.urls import reverse

from armybuilder.editor.admin.logic import logic_panel
from armybuilder.editor.history import kind_of


class LogicPage:
    """A row's logic page. Selects are filled in by the text of their options."""

    def __init__(self, client, row):
        self.client, self.row = client, row
        self.url = reverse("logic", args=[kind_of(row), row.pk])

    def open(self, query=""):
        response = self.client.get(f"{self.url}?{query}")
        assert response.status_code == 200
        return lxml.html.fromstring(response.content.decode())

    def fill(self, query, **changes):
        form = self.open(query).get_element_by_id("open")
        for name, value in changes.items():
            if form.inputs[name].tag == "select":
                (option,) = form.inputs[name].xpath(".//option[.=$text]", text=value)
                changes[name] = option.get("value")
        return dict(form.form_values()) | changes

    def post(self, query, data):
        response = self.client.post(f"{self.url}?{query}", data)
        self.row.refresh_from_db()
        return response

    def submit(self, query, **changes):
        response = self.post(query, self.fill(query, **changes))
        if response.status_code == 302:
            return []
        errors = lxml.html.fromstring(response.content.decode()).find_class("errorlist")
        assert errors
        return [error.text_content() for error in errors]

    def add(self, what, to="", **values):
        assert self.submit(f"add={what}&to={to}", **values) == []

    def move(self, **direction):
        self.post("", dict(self.open().get_element_by_id("move").form_values()) | direction)

    @property
    def sentences(self):
        panel = lxml.html.fromstring(logic_panel(self.row))
        return [item.text_content() for item in panel.iter("li")]
