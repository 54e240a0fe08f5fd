from django.contrib import admin
from django.urls import URLPattern, path

from armybuilder.editor.files import export_views, price_views

urlpatterns: list[URLPattern] = [
    path(route, admin.site.admin_view(view), name=name)
    for route, view, name in (
        ("<int:pk>/prices/", price_views.prices, "game-prices"),
        ("<int:pk>/prices/sheet/", price_views.sheet, "game-price-sheet"),
        ("<int:pk>/prices/preview/<slug:job_id>/", price_views.preview, "game-price-preview"),
        ("<int:pk>/export/", export_views.export, "game-export"),
        ("<int:pk>/export/<slug:job_id>/", export_views.export, "game-export-job"),
        ("<int:pk>/export/<slug:job_id>/zip/", export_views.archive, "game-export-archive"),
    )
]
