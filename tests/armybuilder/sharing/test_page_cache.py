import re

from django.test import Client


def test_a_kept_page_follows_edits_and_gives_each_reader_a_token_of_their_own(
    tab, django_assert_num_queries
):
    link = tab.share()
    Client().get(link)
    reader = Client(enforce_csrf_checks=True)
    with django_assert_num_queries(1):
        page = reader.get(f"{link}?utm_source=chat").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    assert reader.post(f"{link}/copy/", {"csrfmiddlewaretoken": token}).status_code == 302
    tab.add("Havocs")
    assert "Havocs" in reader.get(link).text
    tab.client.post(f"{tab.url}delete/")
    assert reader.get(link).status_code == 404
