"""From a job to its reply. Both are plain data, so a reply can be cached or made elsewhere."""

from functools import partial
from math import inf

from calculators.engine.budget import budget
from calculators.engine.refusal import Postponed, Refusal
from calculators.forms.query import Query, read_query
from calculators.record import Record, replace
from oddsweb.answering.asking import Refusals
from oddsweb.formats import FORMATS, as_json
from oddsweb.formats.html.editing import Edits
from oddsweb.formats.html.menu_choices import asked_with_menus, starting_query
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.formats.html.render import PARTS, render_answer, render_refusal

HTML = "text/html; charset=utf-8"


class Job(Record):
    page: CalculatorPage
    query: str
    format: str  # a key of FORMATS, or of a page's PARTS
    origin: str
    is_staff: bool = False
    out_of_view: tuple[str, ...] = ()  # the keys of tables that a fragment need not hold, or "*"
    is_numbers_only: bool = False  # all that has changed since the editors were last drawn


class Reply(Record):
    status: int
    content_type: str
    body: bytes
    filename: str = ""
    is_embed: bool = False
    is_gzipped: bool = False


def reply_to(job: Job, heavy_after: float = inf) -> Reply:
    """Raises `Heavy` if the job takes more than `heavy_after` steps."""
    edits = Edits(job.page, read_query(job.query))
    if edits.refusals:
        return refuse(job, *edits.refusals)
    try:
        with budget(heavy_after):
            reply = _page(job, edits.query) if job.format in PARTS else _file(job, edits.query)
    except Refusals as refused:
        return refuse(job, *refused.refusals)
    except Refusal as refusal:
        return refuse(job, refusal)
    return _with_editors(reply, job, edits)


def refuse(job: Job, *refusals: Refusal) -> Reply:
    if job.format not in PARTS:
        return Reply(422, "application/json", as_json.render_refusals(refusals))
    edits = Edits(job.page, read_query(job.query))
    query = job.page.spelled_out(starting_query(edits.query))
    body = render_refusal(job.page, job.format, query, refusals, job.is_staff)
    return _with_editors(
        Reply(422, HTML, body, is_embed=query.get("embed") == ["form"]), job, edits
    )


def postpone(job: Job, cause: str) -> Reply:
    """A 503 in the shape of a refusal, which the page retries by itself."""
    notice = Postponed(f"{cause} Please try again in a moment.")
    return replace(refuse(job, notice), status=503)


def _with_editors(reply: Reply, job: Job, edits: Edits) -> Reply:
    """A result that comes without its form brings the editors up to date."""
    if job.format != "result":
        return reply
    return replace(reply, body=reply.body + edits.render(job.is_numbers_only))


def _page(job: Job, query: Query) -> Reply:
    ask = partial(job.page.ask, origin=job.origin, is_adjusting=job.format != "page", is_data=False)
    result, slip = asked_with_menus(ask, query)
    body = render_answer(job.page, job.format, result, job.is_staff, slip, job.out_of_view)
    return Reply(200, HTML, body, is_embed=bool(result.display.embed))


def _file(job: Job, query: Query) -> Reply:
    chosen = FORMATS[job.format]
    ask = partial(job.page.ask, origin=job.origin, is_adjusting=False, is_data=chosen.is_data)
    result, slip = asked_with_menus(ask, query)  # a page may ask before their reply has come
    if slip.refusals:
        raise Refusals(slip.refusals)
    name = (
        job.page.name if job.format in ("json", "xlsx") else f"{job.page.name}-{result.table_key}"
    )
    return Reply(200, chosen.content_type, chosen.render(result), f"{name}.{job.format}")
