from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Q

from armybuilder.accounts.usernames import users_named

# Each costs a check of the password. The name exactly as typed is always among them.
_MAX_NAMESAKES = 4
_PASSWORD_HELP = "At least 8 characters, and not a common password."


class _AnyCaseSignIn(auth_forms.AuthenticationForm):
    """Phones capitalise the first letter."""

    def clean(self) -> dict[str, Any]:
        if typed := self.cleaned_data.get("username"):
            users = users_named(typed).alias(inexact=~Q(username=typed))
            if len(found := list(users.order_by("inexact", "pk")[:_MAX_NAMESAKES])) > 1:
                # Older accounts can differ only in case. The password tells which is meant.
                password = self.cleaned_data.get("password", "")
                found = [user for user in found if user.is_active and user.check_password(password)]
            self.cleaned_data["username"] = found[0].username if found else typed
        return super().clean()


class SignInForm(_AnyCaseSignIn):
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": "No account has that username and password."
    }


class AdminSignInForm(_AnyCaseSignIn, AdminAuthenticationForm):
    pass


class FreeUsernameForm(forms.ModelForm[User]):
    """Refuses a name that somebody else has in any case."""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        others = users_named(name).exclude(pk=self.instance.pk)
        if name != self.instance.username and others.exists():
            raise ValidationError("A user with that username already exists.")
        return name


class NewUserForm(FreeUsernameForm, auth_forms.UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}


def _word_new_password(first: forms.Field, second: forms.Field) -> None:
    first.help_text = _PASSWORD_HELP
    second.label, second.help_text = f"{first.label} again", ""


class SignUpForm(NewUserForm):
    class Meta(NewUserForm.Meta):
        fields = ["username", "email"]
        labels = {"email": "Email (optional)"}
        help_texts = {
            "username": "Letters, digits and @ . + - _",
            "email": "Used only to reset a forgotten password.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self.fields["password1"], self.fields["password2"])


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self.fields["new_password1"], self.fields["new_password2"])


class ConfirmedForm(forms.Form):
    """For a change that whoever finds a browser signed in must not be able to make."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise ValidationError("That is not your password.")
        return password


class ChangePasswordForm(NewPasswordForm, ConfirmedForm):
    field_order = ["password"]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        # Django's form takes the first `user`, and hands the second to ours.
        super().__init__(user, user, *args, **kwargs)


class EmailForm(ConfirmedForm):
    email = forms.EmailField(required=False, max_length=254, help_text="Empty removes it.")
    field_order = ["email"]


class GuestDeletionForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that nothing can be brought back",
        error_messages={"required": "Tick this to delete everything."},
    )


class OwnLinkForm(forms.Form):
    """Following somebody else's link would hand them this browser's lists."""

    mine = forms.BooleanField(
        label="I made this link myself",
        error_messages={"required": "Go on only if this is your own link. If it is, tick this."},
    )
