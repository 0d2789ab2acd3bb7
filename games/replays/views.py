from django.http import Http404, HttpRequest, HttpResponse


def replay(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404


def open_record(request: HttpRequest) -> HttpResponse:
    raise Http404
