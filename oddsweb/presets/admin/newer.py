"""Shows how a newer bundled version differs from an edited game or preset, and takes it."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote_plus

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from calculators.record import Record
from oddsweb.presets.fingerprints import fingerprint
from oddsweb.presets.locks import writing
from oddsweb.presets.models import Game, Preset
from oddsweb.presets.upgrades import newer_version, take_newer
from oddsweb.presets.wording import PresetControl


class Offer(Record):
    differences: list[tuple[str, str, str]]  # what differs, how it is here, and how it would be
    path: str
    seen: str  # the row's fingerprint, so that no later edit is replaced unseen


def offer_for(row: Game | Preset) -> Offer | None:
    newer = newer_version(row)
    if newer is None:
        return None
    here, there = dict(_facts(row)), dict(_facts(newer))
    rows = [(what, here.get(what, ""), there.get(what, "")) for what in here | there]
    differences = [(what, ours, theirs) for what, ours, theirs in rows if ours != theirs]
    return Offer(differences, _path(row, "take_newer"), fingerprint(row))


@admin.display(description="Bundled version")
def mark(row: Game | Preset) -> str:
    if newer_version(row) is None:
        return ""
    return format_html('<a class="newer-mark" href="{}">Newer version</a>', _path(row, "change"))


@require_POST
def take(request: HttpRequest, pk: int, model_admin: Any) -> HttpResponse:
    with writing():
        row = get_object_or_404(model_admin.model, pk=pk)
        if not model_admin.has_change_permission(request, row):
            raise PermissionDenied
        if newer_version(row) is None:
            messages.info(request, "There is no newer version to take.")
        elif request.POST.get("seen") != fingerprint(row):
            messages.warning(request, "Someone else changed this meanwhile. Look it over again.")
        else:
            take_newer(row)
            model_admin.log_change(request, row, "Took the newer bundled version.")
            messages.success(request, "This is now the newer version.")
    return redirect(_path(row, "change"))


def _path(row: Game | Preset, view: str) -> str:
    return reverse(f"admin:presets_{row._meta.model_name}_{view}", args=[row.pk])


def _facts(row: Game | Preset) -> Iterator[tuple[str, str]]:
    """All that a newer version would replace, in words."""
    if isinstance(row, Game):
        yield "Name", row.name
        yield "Edition", row.edition
        yield "Kind", row.get_kind_display()
        yield "Rank", str(row.rank or "")
        yield "Also found by", row.keywords
        yield "Dice and pieces", row.pieces
        yield "Notes", row.notes
        return
    wording = row.wording
    yield "Title", row.title
    yield "Link", unquote_plus(row.link)
    yield "Notes", row.notes
    yield "After the large figure", wording.sentence
    yield "Controls", "\n".join(map(_control_in_words, wording.controls))
    yield "Answers", "\n".join(each.label or each.key for each in wording.answers)
    tables = [f"{each.title or each.key} ({each.rows})" for each in wording.tables]
    yield "Tables", "\n".join(table.removesuffix(" ()") for table in tables)
    yield "In the working", "\n".join(wording.phrases.values())


def _control_in_words(control: PresetControl) -> str:
    details = [f"{option.label} = {option.value}" for option in control.options]
    if control.kind in ("switch", "ticks"):
        details.append(control.kind)
    if control.least is not None:
        details.append(f"from {control.least}")
    if control.most is not None:
        details.append(f"to {control.most}")
    if control.group:
        details.append(f"under “{control.group}”")
    if control.folded:
        details.append("folded")
    return f"{control.label or control.name}: {', '.join(details)}".removesuffix(": ")
