"""The page that creates a site's first admin."""

from django.contrib import admin
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from armybuilder.accounts.forms import NewUserForm
from armybuilder.common.first_admin import is_open, token_file
from armybuilder.throttle.limits import SIGN_IN, throttled


@never_cache
@throttled(SIGN_IN)
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    page = "accounts/first_admin.html"
    context = admin.site.each_context(request) | {"title": "Create the first admin"}
    with transaction.atomic():
        if not is_open(token):
            return render(request, page, context, status=404)
        form = NewUserForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, page, context | {"form": form})
        form.instance.is_staff = form.instance.is_superuser = True
        user = form.save()
    token_file().unlink(missing_ok=True)
    login(request, user)
    return redirect("admin:index")
