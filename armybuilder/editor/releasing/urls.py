from django.contrib import admin
from django.urls import path

from armybuilder.editor.releasing.views import library, releases, reviewing, trying, uploading

urlpatterns = [
    path(route, admin.site.admin_view(view), name=name)
    for route, view, name in (
        ("library/", library.library, "library"),
        ("library/<str:job_id>/", library.outcome, "library-job"),
        ("upload/", uploading.upload, "game-upload"),
        ("upload/<str:job_id>/", uploading.uploaded, "game-uploaded"),
        ("<int:pk>/update/", uploading.upload, "game-update"),
        ("<int:pk>/review/", reviewing.begin, "game-review"),
        ("<int:pk>/review/<str:job_id>/", reviewing.review, "game-reviewed"),
        ("<int:pk>/try/", trying.try_draft, "game-try"),
        ("<int:pk>/releases/", releases.releases, "game-releases"),
        ("<int:pk>/releases/<str:job_id>/", releases.outcome, "game-released"),
    )
]
