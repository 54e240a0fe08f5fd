from django.contrib import admin
from django.urls import path

from armybuilder.editor.admin.logic.views import logic_page

urlpatterns = [path("<slug:kind>/<int:pk>/", admin.site.admin_view(logic_page), name="logic")]
