from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from armybuilder.jobs.models import Job


@require_safe
@never_cache
def progress(request: HttpRequest, job_id: str) -> HttpResponse:
    """The progress bar. At the end it reloads the page around it, which has the result."""
    jobs = Job.objects.defer("payload", "arguments", "result")
    job = jobs.filter(pk=job_id).first() if job_id.isalnum() else None
    if job is None or job.finished:
        return HttpResponseClientRefresh()
    return render(request, "jobs/_progress.html#bar", {"job": job})
