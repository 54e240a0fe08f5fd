import lxml.html
import pytest
from django.urls import reverse


class Page:
    def __init__(self, client, url, html):
        self.client, self.url, self.html = client, url, html

    def send(self, **changes):
        """Posts the form with these changes, and gives the errors that come back."""
        (form,) = self.html.xpath(
            "//div[@id='content-main' or @id='content']/form | //form[@id='changelist-form']"
        )
        data = {}
        for empty in form.xpath(".//input[@type='text' and not(@value)]"):
            empty.set("value", "")  # which a browser sends, and lxml does not
        for name, value in form.form_values():
            if form.xpath("//textarea[@name=$name]", name=name):
                value = value.removeprefix("\n").replace("\n", "\r\n")
            data.setdefault(name, []).append(value)
        response = self.client.post(self.url, data | changes)
        if response.status_code == 302:
            return []
        assert response.status_code == 200
        self.html = lxml.html.fromstring(response.content.decode())
        errors = self.html.find_class("errorlist") or self.html.find_class("error")
        assert errors
        return [error.text_content() for error in errors]


class Editor:
    """Fills in admin pages as a browser does."""

    def __init__(self, client):
        self.client = client

    def open(self, url):
        response = self.client.get(url)
        assert response.status_code == 200
        return lxml.html.fromstring(response.content.decode())

    def load(self, url):
        """A page's form, to be sent later."""
        return Page(self.client, url, self.open(url))

    def page(self, row):
        return self.load(reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk]))

    def submit(self, url, **changes):
        return self.load(url).send(**changes)

    def change(self, row, **changes):
        url = reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])
        errors = self.submit(url, **changes)
        row.refresh_from_db()
        return errors

    def add(self, model, query="", **values):
        url = reverse(f"admin:games_{model._meta.model_name}_add")
        assert self.submit(f"{url}?{query}", **values) == []
        return model.objects.get(name=values["name"])

    @staticmethod
    def rows(prefix, *rows):
        """The fields of new rows in an inline that has none yet."""
        fields = {f"{prefix}-{n}-{k}": v for n, row in enumerate(rows) for k, v in row.items()}
        return fields | {f"{prefix}-TOTAL_FORMS": len(rows)}


@pytest.fixture
def editor(admin_client):
    return Editor(admin_client)
