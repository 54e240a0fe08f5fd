"""An admin's way to reset a password without mail."""

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from armybuilder.accounts.resets import reset_link
from armybuilder.accounts.views.pages import form_view
from armybuilder.games.editors import is_site_admin


@admin.site.admin_view
@form_view
def issue_reset(request: HttpRequest, user_id: int) -> HttpResponse:
    if not is_site_admin(request):
        raise PermissionDenied("Only an admin of the site can reset a password.")
    user = get_object_or_404(User, pk=user_id)
    context = {"title": f"Password reset link for {user.username}", "account": user}
    if request.method == "POST" and user.is_active:
        admin.site.get_model_admin(User).log_change(request, user, "Issued a password reset link.")
        context["link"] = reset_link(request, user)
    return render(request, "accounts/reset_link.html", admin.site.each_context(request) | context)
