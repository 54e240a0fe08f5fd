from django.http import HttpResponse, JsonResponse


def refusal(status: int, cause: str, **headers: str) -> HttpResponse:
    return JsonResponse({"error": cause}, status=status, headers=headers)
