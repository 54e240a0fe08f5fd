from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "armybuilder.accounts"

    def ready(self) -> None:
        from armybuilder.accounts import closing  # noqa: F401
        from armybuilder.accounts.players import keep_account, sign_out_if_locked

        post_save.connect(keep_account, settings.AUTH_USER_MODEL)
        post_save.connect(sign_out_if_locked, settings.AUTH_USER_MODEL)
