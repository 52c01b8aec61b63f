"""From a job to an HTTP response, by way of the visitor's cache, ours, and the workers."""

import gzip

from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header, parse_etags
from django.views.decorators.clickjacking import xframe_options_exempt
from isal import igzip

from calculators.record import replace
from oddsweb.formats.html.render import PARTS
from oddsweb.serving import cache
from oddsweb.serving.replies import Job, Reply, postpone
from oddsweb.serving.workers import Busy, dispatch

FRESH_SECONDS = 600  # how long a correction may take to reach everyone
RETRY_SECONDS = 2
UNCACHED = {"Cache-Control": "private, no-store"}


def respond(request: HttpRequest, job: Job) -> HttpResponseBase:
    # Templates can change under a debug server without a restart.
    key = None if job.is_staff or settings.DEBUG else cache.fingerprint(job)
    tag = f'W/"{key}"'
    reply = _reply(job, key)
    if key and reply.status == 200 and tag in parse_etags(request.headers.get("If-None-Match", "")):
        # Made here, since a 304's headers replace the stored ones and an embed must stay framable.
        reply = replace(reply, status=304, body=b"", is_gzipped=False)
    if reply.is_gzipped and not re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        reply = replace(reply, body=gzip.decompress(reply.body), is_gzipped=False)
    response = _response(reply)
    if reply.is_embed:
        _allow_framing(request, response)
    if key and reply.status in (200, 304):
        response["ETag"] = tag
        response["Cache-Control"] = _cache_control(job)
    else:
        response["Cache-Control"] = UNCACHED["Cache-Control"]
    return response


def _reply(job: Job, key: str | None) -> Reply:
    if key and (remembered := cache.recall(key)):
        return remembered
    try:
        reply = dispatch(job)
    except Busy as busy:
        return postpone(job, str(busy))
    if key and reply.status == 200:
        # Once, for both the cache and the wire. Python's own gzip takes four times as long.
        reply = replace(reply, body=igzip.compress(reply.body, mtime=0), is_gzipped=True)
        cache.remember(key, reply)
    return reply


def _cache_control(job: Job) -> str:
    # A fragment shares its page's URL, and some CDNs ignore Vary.
    who = "private" if job.format in PARTS and job.format != "page" else "public"
    # An admin may change a preset at any moment.
    return f"{who}, no-cache" if job.page.can_change else f"{who}, max-age={FRESH_SECONDS}"


def _response(reply: Reply) -> HttpResponseBase:
    response = HttpResponse(reply.body, reply.content_type, reply.status)
    response["Vary"] = "Accept-Encoding"
    if reply.is_gzipped:
        response["Content-Encoding"] = "gzip"
    if reply.status == 304:
        del response["Content-Type"]
    if reply.status == 503:
        response["Retry-After"] = RETRY_SECONDS
    if reply.filename:
        is_download = reply.filename.endswith((".csv", ".xlsx"))
        disposition = content_disposition_header(is_download, reply.filename)
        response["Content-Disposition"] = str(disposition)
    return response


def _allow_framing(request: HttpRequest, response: HttpResponseBase) -> None:
    """Both libraries offer this only as a decorator, so here is a view for them to decorate."""
    csp_replace({"frame-ancestors": None})(xframe_options_exempt(lambda _: response))(request)
