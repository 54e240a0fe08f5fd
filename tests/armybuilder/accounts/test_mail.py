"""Mail goes over SMTP, to a server on loopback."""

import email.policy
import re
import socket

import environ
import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session

from armybuilder.throttle import limits
from tests.armybuilder.accounts.conftest import NEW, PASSWORD, Visitor

SITE = "https://lists.example.org"
REMINDER = "Confirm your email address"


class Inbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.append((envelope.rcpt_tos, mail.get_content()))
        return self.answer

    def take_link(self, address):
        ((recipients, body),) = self
        assert recipients == [address]
        self.clear()
        return re.search(rf"{SITE}(\S+)", body)[1]


@pytest.fixture
def inbox(settings):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Inbox(), "127.0.0.1", port, server_hostname="localhost")
    server.start()
    settings.EMAIL_URL, settings.PUBLIC_URL = f"smtp://127.0.0.1:{port}", SITE
    for name, value in environ.Env.email_url_config(settings.EMAIL_URL).items():
        setattr(settings, name, value)
    yield server.handler
    server.stop()


def forget(address):
    assert Visitor().post("/account/forgotten/", {"email": address}).status_code == 302


def test_a_site_without_mail_says_so_and_asks_nobody_to_confirm(phone, mailoutbox):
    phone.sign_up(email="a@example.org")
    assert REMINDER not in phone.get("/account/").text
    assert "sends no mail" in phone.post("/account/forgotten/", {"email": "a@example.org"}).text
    assert not mailoutbox


def test_a_reset_is_mailed_once_the_address_is_confirmed(phone, inbox):
    phone.sign_up("Örjan", email="a@example.org")
    link = inbox.take_link("a@example.org")
    assert phone.get(link).status_code == 200
    forget("a@example.org")
    assert not inbox
    assert "is confirmed" in phone.post(link, follow=True).text
    assert REMINDER not in phone.get("/lists/").text

    forget("nobody@example.org")
    forget("A@example.org")
    link, other = inbox.take_link("a@example.org"), Visitor()
    assert other.get(link).status_code == 200
    assert not Session.objects.exists()
    other.post(link, NEW)
    assert other.sign_in("Örjan", NEW["new_password1"]).status_code == 302


def test_whoever_gets_the_mail_cannot_confirm_without_the_password(phone, inbox):
    phone.sign_up(email="typo@example.org")
    link, reader = inbox.take_link("typo@example.org"), Visitor()
    reader.sign_up("bob")
    assert [reader.post(link, form).status_code for form in ({}, {"password": "x"})] == [400] * 2
    assert reader.get(link.replace("confirm", "reset")).status_code == 404
    forget("typo@example.org")
    assert not inbox
    Visitor().post(link, {"password": PASSWORD})
    forget("typo@example.org")
    assert "/reset/" in inbox.take_link("typo@example.org")


def test_each_new_address_is_confirmed_anew(phone, inbox):
    phone.sign_up(email="a@example.org")
    first = inbox.take_link("a@example.org")
    phone.post(first)
    phone.post("/account/email/", {"email": "b@example.org", "password": PASSWORD})
    inbox.take_link("b@example.org")
    assert phone.post(first).status_code == 404
    forget("a@example.org")
    forget("b@example.org")
    assert not inbox


def test_an_address_that_was_never_confirmed_has_a_button(phone, inbox):
    User.objects.create_user("ann", "a@example.org", PASSWORD)
    phone.sign_in()
    assert all(REMINDER in phone.get(page).text for page in ("/lists/", "/account/"))
    phone.post("/account/email/send/")
    phone.post(inbox.take_link("a@example.org"))
    assert REMINDER not in phone.get("/account/").text


def test_an_account_is_made_even_if_its_mail_cannot_go(phone, inbox, settings, monkeypatch, caplog):
    settings.RATE_FACTOR = 0.1
    monkeypatch.setattr(limits.time, "time", lambda: 1_800_000_000)
    inbox.answer = "554 No mail for a@example.org"
    for visitor, name, cause in ((phone, "ann", "did not take"), (Visitor(), "bob", "too many")):
        page = visitor.get(visitor.sign_up(name, email="a@example.org").url).text
        assert cause in page
        assert "Signed in as" in page
    assert "EMAIL_URL" in caplog.text
    assert "a@example.org" not in caplog.text
