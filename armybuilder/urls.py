from django.contrib import admin
from django.urls import include, path, re_path

from armybuilder.accounts.views.first_admin import create_first_admin
from armybuilder.accounts.views.issuing import issue_reset
from armybuilder.accounts.views.signing import admin_login
from armybuilder.api.gate import gate
from armybuilder.jobs.views import progress
from armybuilder.site.health import health

handler400 = "armybuilder.site.bad_requests.bad_request"

urlpatterns = [
    path("admin/setup/<str:token>/", create_first_admin, name="first-admin"),
    path("admin/login/", admin_login),
    path("admin/auth/user/<int:user_id>/reset-link/", issue_reset, name="issue-reset"),
    path("admin/releasing/", include("armybuilder.editor.releasing.urls")),
    path("admin/files/", include("armybuilder.editor.files.urls")),
    path("admin/logic/", include("armybuilder.editor.admin.logic.urls")),
    path("admin/", admin.site.urls),
    path("health/", health, name="health"),
    re_path(r"^api/v1/(?P<route>[\s\S]*)$", gate, name="api"),
    path("", include("armybuilder.events.urls")),
    path("lists/", include("armybuilder.bundles.urls")),
    path("jobs/<str:job_id>/", progress, name="job"),
    path("", include("armybuilder.accounts.urls")),
    path("", include("armybuilder.reference.urls")),
    path("", include("armybuilder.offline.urls")),
    path("", include("armybuilder.home.urls")),
    # Before the builder, which would take "bin" for a list.
    path("", include("armybuilder.my_lists.urls")),
    path("", include("armybuilder.builder.urls")),
    path("", include("armybuilder.battle_plan.urls")),
    path("", include("armybuilder.comparing.urls")),
    path("", include("armybuilder.planner.urls")),
    path("", include("armybuilder.play.urls")),
    path("", include("armybuilder.printing.urls")),
    path("", include("armybuilder.exchange.urls")),
    # Last, since it repairs whatever else starts with a share link.
    path("", include("armybuilder.sharing.urls")),
]

handler500 = "armybuilder.common.faults.server_error"
