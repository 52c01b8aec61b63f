"""The one view behind every calculator, in every format."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from calculators.record import replace
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.serving.cors import readable_anywhere
from oddsweb.serving.replies import Job
from oddsweb.serving.responses import respond

# Headers with which the page says what a fragment may leave out.
OUT_OF_VIEW = "Tables-Out-Of-View"
NUMBERS_ONLY = "Numbers-Only"


@require_safe
def calculator_page(request: HttpRequest, name: str) -> HttpResponseBase:
    return page_response(request, CalculatorPage(name))


@readable_anywhere
def calculator_file(request: HttpRequest, name: str, suffix: str) -> HttpResponseBase:
    return file_response(request, CalculatorPage(name), suffix)


def page_response(request: HttpRequest, page: CalculatorPage) -> HttpResponseBase:
    part = _part(HtmxDetails(request))
    job = Job(page, query_string(request), part, origin(request), is_staff(request))
    if part != "page":
        out_of_view = tuple(request.headers.get(OUT_OF_VIEW, "").split())
        job = replace(job, out_of_view=out_of_view, is_numbers_only=NUMBERS_ONLY in request.headers)
    response = respond(request, job)
    if part == "result" and response.status_code == 422:
        response["HX-Reswap"] = "none"  # the old result stays, and the messages go to their fields
    patch_vary_headers(response, ["HX-Request", "HX-Target", OUT_OF_VIEW, NUMBERS_ONLY, "Cookie"])
    return response


def file_response(request: HttpRequest, page: CalculatorPage, suffix: str) -> HttpResponseBase:
    return respond(request, Job(page, query_string(request), suffix, origin(request)))


def origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def is_staff(request: HttpRequest) -> bool:
    """Visitors without a session never touch the database, and nobody needs it to be up."""
    try:
        return settings.SESSION_COOKIE_NAME in request.COOKIES and bool(request.user.is_staff)
    except DatabaseError:
        return False


def query_string(request: HttpRequest) -> str:
    # WSGI hands over bytes as Latin-1; curl sends "−" and "épée" unescaped.
    text: str = request.META.get("QUERY_STRING", "")
    return text.encode("latin-1", "replace").decode(errors="replace")


def _part(htmx: HtmxDetails) -> str:
    if not htmx or htmx.history_restore_request:
        return "page"
    return htmx.target if htmx.target in ("calculator", "tables") else "result"
