"""The queue's rows are no business of an admin's, so its own admin page is taken away."""

from django.contrib import admin
from django_tasks_db import admin as queue_admin  # noqa: F401 (importing it registers the page)
from django_tasks_db.models import DBTaskResult

admin.site.unregister(DBTaskResult)
