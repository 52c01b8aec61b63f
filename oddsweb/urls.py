from django.urls import include, path, re_path

from calculators.registry import NAMES
from oddsweb import views
from oddsweb.formats import FORMATS
from oddsweb.pages import manual
from oddsweb.pages.qr import qr
from oddsweb.pages.race_api import race_api

_NAME = f"(?P<name>{'|'.join(NAMES)})"

urlpatterns = [
    path("", include("oddsweb.pages.finding")),
    re_path(rf"^{_NAME}/$", views.calculator_page, name="calculator"),
    re_path(rf"^{_NAME}\.(?P<suffix>{'|'.join(FORMATS)})$", views.calculator_file),
    path("qr.svg", qr),
    path("notation/", manual.notation),
    path("api/", manual.api),
    path("openapi.json", manual.openapi_json),
    path("api/race", race_api),
    path("", include("oddsweb.presets.urls")),
]
