from django.urls import path, re_path

from armybuilder.lists.sources import routes
from armybuilder.lists.views import (
    builder,
    edits,
    exporting,
    home,
    importing,
    my_lists,
    plan,
    play,
    printing,
    sharing,
    upgrading,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<str:slug>/new/", home.new_list, name="new-list"),
    path("games/<str:slug>/example/", sharing.example, name="example"),
    path("games/<str:slug>/example/copy/", sharing.copy_example, name="copy-example"),
    path("import/", importing.import_list, name="import"),
    path("lists/", my_lists.my_lists, name="my-lists"),
    path("lists/<str:list_id>/", builder.builder, name="builder"),
    path("lists/<str:list_id>/catalogue/", builder.catalogue, name="catalogue"),
    path("lists/<str:list_id>/preview/", builder.preview, name="preview"),
    path("lists/<str:list_id>/odds/", builder.odds, name="odds"),
    path("lists/<str:list_id>/edit/<str:action>/", edits.edit, name="edit"),
    path("lists/<str:list_id>/share/", sharing.share, name="share"),
    path("lists/<str:list_id>/imported/", importing.imported, name="imported"),
    path("lists/<str:list_id>/move/", importing.move, name="move"),
    path("lists/<str:list_id>/upgrade/", upgrading.preview, name="upgrade"),
    path("lists/<str:list_id>/delete/", my_lists.delete, name="delete"),
    path("lists/<str:list_id>/restore/", my_lists.restore, name="restore"),
    path("s/<str:token>/copy/", sharing.copy_shared, name="copy-shared"),
    *routes("export/", exporting.export),
    *routes("download/", exporting.download),
    *routes("download/<str:ending>/", exporting.download),
    *routes("plan/", plan.plan),
    *routes("play/", play.play),
    *routes("print/", printing.print_sheet),
    re_path(r"^s/(?P<token>[^/]*)/?$", sharing.shared, name="shared"),
]
