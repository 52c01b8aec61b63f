from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculators.registry import calculators


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"calculators": calculators()})
