"""What happens to a request before Django's own checks: the health probe, and the proxy."""

import logging
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from oddsweb.serving.release import release

Handler = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger(__name__)


def health(get_response: Handler) -> Handler:
    """Answers `/healthz` first, since a load balancer asks by address and without HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        # Still 200 without the database: the calculators work, so the process must stay in service.
        state = {"status": "ok", "database": _database_state(), "release": release()}
        return JsonResponse(state, headers={"Cache-Control": "no-store"})

    return middleware


def _database_state() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return "down"
    return "up"


def trusted_proxy(get_response: Handler) -> Handler:
    """Takes the client, host and scheme from X-Forwarded-*, but only from a trusted proxy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        peer = meta.get("REMOTE_ADDR", "")
        if _is_trusted(peer):
            # Each proxy appends to the list. What lies left of our own, a client may have typed.
            hops = _entries(meta.get("HTTP_X_FORWARDED_FOR", ""))
            outsiders = [hop for hop in hops if not _is_trusted(hop)]
            meta["REMOTE_ADDR"] = (outsiders[-1:] or hops or [peer])[0]
            if hosts := _entries(meta.get("HTTP_X_FORWARDED_HOST", "")):
                meta["HTTP_HOST"] = hosts[-1]
            if _entries(meta.get("HTTP_X_FORWARDED_PROTO", "").lower())[:1] == ["https"]:
                meta["wsgi.url_scheme"] = "https"
        elif settings.SECURE_SSL_REDIRECT and meta.get("HTTP_X_FORWARDED_PROTO") == "https":
            # A redirect to HTTPS would come straight back here, for ever.
            logger.error("A proxy at %s is not named in ODDSWEB_TRUSTED_PROXY.", peer)
            return HttpResponse("This proxy is not trusted.", "text/plain", status=400)
        return get_response(request)

    return middleware


def _entries(header: str) -> list[str]:
    return [entry.strip() for entry in header.split(",") if entry.strip()]


def _is_trusted(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.TRUSTED_PROXIES)
