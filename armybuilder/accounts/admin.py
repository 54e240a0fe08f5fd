"""Users, and the games that each may edit."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group, User
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from armybuilder.accounts.forms import AdminSignInForm, FreeUsernameForm
from armybuilder.editor.admin.conflicts import GuardedForm
from armybuilder.games.editors import is_site_admin
from armybuilder.games.models import Game
from rules.words import listing


class _RightsForm(GuardedForm):
    games = forms.ModelMultipleChoiceField(
        Game.objects.only("name"),
        label="Editor of",
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "checks"}),
        help_text="They can edit and publish these games, and see no others here.",
    )
    is_superuser = forms.BooleanField(
        label="Admin of the site",
        required=False,
        help_text="They can edit every game, add and delete games, and manage users.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["games"] = list(self.instance.edited_games.only("name"))

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        admins = User.objects.filter(is_superuser=True, is_active=True).values_list("pk", flat=True)
        stays = data.get("is_superuser") and data.get("is_active")
        if not stays and list(admins) == [self.instance.pk]:
            self.add_error("is_superuser", "This is the site's only admin. Name another one first.")
        return data


class _ChangeForm(_RightsForm, FreeUsernameForm, UserChangeForm[User]):
    pass


class _AddForm(_RightsForm, FreeUsernameForm, AdminUserCreationForm[User]):
    usable_password: Any = None


admin.site.login_form = AdminSignInForm
admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    form = _ChangeForm
    add_form = _AddForm
    list_display = ["username", "email", "edits", "is_active"]
    list_filter = ()
    readonly_fields = ["forgotten"]
    fieldsets = [
        (None, {"fields": ["username", "password", "forgotten", "email", "is_active"]}),
        ("Rights", {"fields": ["games", "is_superuser"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "password1", "password2"]}),
        ("Rights", {"fields": ["games", "is_superuser"]}),
    ]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_site_admin(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_site_admin(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_site_admin(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_site_admin(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_site_admin(request) and obj != request.user

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Users"})

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        games = form.cleaned_data["games"]
        obj.is_staff = obj.is_superuser or bool(games)
        obj.save()
        obj.edited_games.set(games)

    @admin.display(description="Forgotten password")
    def forgotten(self, user: User) -> str:
        url = reverse("issue-reset", args=[user.pk])
        return format_html('<a href="{}">Issue a one-time reset link</a>', url)

    @admin.display(description="Edits")
    def edits(self, user: User) -> str:
        if user.is_superuser:
            return "Every game (admin)"
        return listing(user.edited_games.values_list("name", flat=True))
