from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest, HttpResponse

from armybuilder.common.views import View


def fresh_content_types(get_response: View) -> View:
    """The admin's log stores their ids, which Django caches and a restore can change."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/admin/"):
            ContentType.objects.clear_cache()
        return get_response(request)

    return middleware
