from django.urls import path, re_path

from armybuilder.accounts.views import account, addresses, passwords, recovering, signing

urlpatterns = [
    path("account/", account.account, name="account"),
    path("account/email/", addresses.change, name="change-email"),
    path("account/email/send/", addresses.send_link, name="send-confirmation"),
    path("account/confirm/<int:user_id>/<str:token>/", addresses.confirm, name="confirm-email"),
    path("account/delete/", account.delete, name="delete-account"),
    path("account/sign-up/", signing.sign_up, name="sign-up"),
    path("account/sign-in/", signing.sign_in, name="sign-in"),
    path("account/sign-out/", signing.sign_out, name="sign-out"),
    path("account/password/", passwords.change, name="change-password"),
    path("account/forgotten/", passwords.forgotten, name="forgotten-password"),
    path("account/reset/<int:user_id>/<str:token>/", passwords.reset, name="reset-password"),
    path("account/link/", recovering.make_link, name="make-recovery-link"),
    path("account/link/revoke/", recovering.revoke_link, name="revoke-recovery-link"),
    path("account/disconnect/", recovering.disconnect_others, name="disconnect-browsers"),
    path("account/leave/", recovering.leave, name="leave-recovery-link"),
    re_path(r"^recover/(?P<token>[^/]*)/?$", recovering.recover, name="recover"),
]
