"""The preset file, downloaded from the admin and uploaded to it."""

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from oddsweb.presets.entries import BadFile
from oddsweb.presets.file import PresetFile, read_file, write_file
from oddsweb.presets.models import Game
from oddsweb.presets.shelf import exported, import_file

_MOST_WARNINGS = 5


class ImportForm(forms.Form):
    file = forms.FileField(label="Preset file", allow_empty_file=True)

    def clean_file(self) -> PresetFile:
        try:
            return read_file(self.cleaned_data["file"])
        except BadFile as fault:
            raise ValidationError(f"{fault} Nothing was imported.") from fault


def export_page(request: HttpRequest, chosen: QuerySet[Game] | None = None) -> HttpResponse:
    for model in ("game", "preset"):
        if not any(request.user.has_perm(f"presets.{verb}_{model}") for verb in ("view", "change")):
            raise PermissionDenied
    disposition = content_disposition_header(True, "oddsweb-presets.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(write_file(exported(chosen)), "application/json", headers=headers)


def import_page(request: HttpRequest) -> HttpResponse:
    needed = [
        f"presets.{verb}_{model}" for verb in ("add", "change") for model in ("game", "preset")
    ]
    if not request.user.has_perms(needed):
        raise PermissionDenied
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if not form.is_valid():
        context = {**admin.site.each_context(request), "title": "Import presets", "form": form}
        return render(request, "admin/presets/import.html", context)
    contents = form.cleaned_data["file"]
    messages.success(request, import_file(contents))
    for line in contents.ignored[:_MOST_WARNINGS]:
        messages.warning(request, line)
    return redirect("admin:presets_game_changelist")
