"""Every route, and whom it is for. A new route must be entered here."""

VISITORS = ("stranger", "link holder", "other player", "owner", "other editor", "editor", "admin")
VISITORS += ("entrant", "judge")

ANYONE = frozenset(VISITORS)
# Whoever has the token or job id in the address. The others try a wrong one.
LINK_HOLDER = frozenset({"link holder", "owner"})
OWNER = frozenset({"owner"})
OFFICIALS = frozenset({"owner", "judge"})
# Whoever has the event's link, and whoever has a receipt.
READERS = LINK_HOLDER | {"entrant", "judge"}
ENTRANT = frozenset({"entrant"})
STAFF = frozenset({"other editor", "editor", "admin"})
EDITOR = frozenset({"editor", "admin"})
ADMIN = frozenset({"admin"})
NOBODY = frozenset()

LIST, SHARED, EXAMPLE = "lists/<str:list_id>/", "s/<str:token>/", "games/<str:slug>/example/"
_VIEWS = ("offline/", "export/", "download/", "download/<str:ending>/", "plan/", "play/", "print/")
_VIEWS += ("damage/", "record/")
_ROW = ("<path:object_id>/history/", "<path:object_id>/delete/", "<path:object_id>/change/")
_DRAFT_ROWS = ("armyrule", "detachment", "unit", "option", "trait")


def _under(prefix, audience, *routes):
    return {prefix + route: audience for route in routes}


def _admin_pages(model, listing, adding, row):
    prefix = f"admin/{model}/"
    # The bare address only redirects to the change page.
    return {prefix: listing, f"{prefix}add/": adding, f"{prefix}<path:object_id>/": STAFF} | _under(
        prefix, row, *_ROW
    )


AUDIENCES = {
    **_under("", ANYONE, "", "import/", "health/", "events/", "compare/", "jobs/<str:job_id>/"),
    **_under("", ANYONE, "manifest.webmanifest", "service-worker.js", "offline/"),
    r"^api/v1/(?P<route>[\s\S]*)$": ANYONE,
    **_under("games/<str:slug>/", ANYONE, "new/", "reference/", "reference/<path:key>/"),
    **_under("games/<str:slug>/", ANYONE, "changes/", "changes/<int:number>/"),
    **_under(EXAMPLE, ANYONE, "", "copy/", *_VIEWS),
    # These show and change only what is the visitor's own.
    **_under("lists/", ANYONE, "", "bin/", "bin/purge/", "export-all/", "import-all/"),
    **_under("lists/export-all/<slug:export_id>/", OWNER, "", "<int:number>/"),
    "lists/import-all/<slug:import_id>/": OWNER,
    **_under("account/", ANYONE, "", "email/", "delete/", "sign-up/", "sign-in/", "sign-out/"),
    **_under("account/", ANYONE, "password/", "forgotten/", "link/", "link/revoke/"),
    **_under("account/", ANYONE, "disconnect/", "leave/", "email/send/"),
    "account/confirm/<int:user_id>/<str:token>/": LINK_HOLDER,
    "account/reset/<int:user_id>/<str:token>/": LINK_HOLDER,
    r"^recover/(?P<token>[^/]*)/?$": LINK_HOLDER,
    **_under(LIST, OWNER, "", "preview/", "edit/<str:action>/", *_VIEWS),
    **_under(LIST, OWNER, "planner/", "planner/ask/", "planner/fixes/", "planner/owned/"),
    **_under(LIST, OWNER, "owned/", "collection/", "compare-units/", "share/"),
    **_under(LIST, OWNER, "imported/", "move/", "upgrade/", "history/", "history/<int:number>/"),
    **_under(LIST, OWNER, "duplicate/", "delete/", "restore/"),
    r"^s/(?P<token>[^/]*)/?$": LINK_HOLDER,
    **_under(SHARED, LINK_HOLDER, "copy/", *_VIEWS),
    # These two only take the punctuation off the end and redirect.
    r"^s/(?P<token>[A-Za-z0-9]+)[^A-Za-z0-9/][\s\S]*$": ANYONE,
    r"^s/(?P<token>[^/]+)/(?P<page>plan|damage|play|print|export|download/[a-z]+|download|)"
    r"/?[^A-Za-z0-9/][\s\S]*$": ANYONE,
    **_under("events/<str:event_id>/", OFFICIALS, "", "table.csv", "approve/"),
    **_under("events/<str:event_id>/", OFFICIALS, "lists/", "lists/<int:number>/"),
    **_under("events/<str:event_id>/", OWNER, "remove/", "delete/", "setup/", "move/", "publish/"),
    **_under("e/<str:code>", READERS, "", "/", "/lists.txt", "/booklet/"),
    **_under("e/list/<str:entry>/", READERS, "", "copy/", *_VIEWS),
    "e/receipt/<str:receipt>/": ENTRANT,
    "e/judge/<str:token>/": OFFICIALS,
    # The site has its first admin.
    "admin/setup/<str:token>/": NOBODY,
    **_under("admin/", ANYONE, "login/", "logout/"),
    **_under("admin/", STAFF, "", "password_change/", "password_change/done/", "jsi18n/"),
    "admin/^(?P<app_label>games|auth)/$": STAFF,
    # Django's own, which no page here uses.
    **_under("admin/", NOBODY, "autocomplete/", "r/<path:content_type_id>/<path:object_id>/"),
    "admin/(?P<url>.*)$": NOBODY,
    **_admin_pages("auth/user", ADMIN, ADMIN, ADMIN),
    **_under("admin/auth/user/", ADMIN, "<id>/password/", "<int:user_id>/reset-link/"),
    # The games are listed on the admin's home page instead.
    **_admin_pages("games/game", NOBODY, ADMIN, EDITOR),
    "admin/games/game/<path:object_id>/delete/": ADMIN,
    **{
        route: audience
        for model in (*_DRAFT_ROWS, "faction")
        for route, audience in _admin_pages(f"games/{model}", STAFF, STAFF, EDITOR).items()
    },
    **{f"admin/games/{model}/<int:pk>/duplicate/": EDITOR for model in _DRAFT_ROWS},
    "admin/games/unit/<str:object_id>/link/": EDITOR,
    "admin/logic/<slug:kind>/<int:pk>/": EDITOR,
    **_under("admin/releasing/", ADMIN, "upload/", "upload/<str:job_id>/"),
    **_under("admin/releasing/", ADMIN, "library/", "library/<str:job_id>/"),
    **_under("admin/releasing/<int:pk>/", EDITOR, "update/", "try/", "review/", "releases/"),
    **_under("admin/releasing/<int:pk>/", EDITOR, "review/<str:job_id>/", "releases/<str:job_id>/"),
    **_under("admin/files/<int:pk>/prices/", EDITOR, "", "sheet/", "preview/<slug:job_id>/"),
    **_under("admin/files/<int:pk>/export/", EDITOR, "", "<slug:job_id>/", "<slug:job_id>/zip/"),
}
