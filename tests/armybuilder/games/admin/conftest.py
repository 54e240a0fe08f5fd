import lxml.html
import pytest
from django.urls import reverse


class Editor:
    """Fills in admin pages as a browser does."""

    def __init__(self, client):
        self.client = client

    def open(self, url):
        response = self.client.get(url)
        assert response.status_code == 200
        return lxml.html.fromstring(response.content.decode())

    def submit(self, url, **changes):
        """Posts a page's form with these changes, and gives the errors that come back."""
        (form,) = self.open(url).xpath("//div[@id='content-main']/form")
        data = {}
        for name, value in form.form_values():
            if form.xpath("//textarea[@name=$name]", name=name):
                value = value.removeprefix("\n").replace("\n", "\r\n")
            data.setdefault(name, []).append(value)
        response = self.client.post(url, data | changes)
        if response.status_code == 302:
            return []
        assert response.status_code == 200
        errors = lxml.html.fromstring(response.content.decode()).find_class("errorlist")
        assert errors
        return [error.text_content() for error in errors]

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
