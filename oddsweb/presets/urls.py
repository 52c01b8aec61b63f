from django.contrib import admin
from django.urls import path

from oddsweb.formats import WORDED
from oddsweb.presets import views

urlpatterns = [
    path("games/", views.games_page),
    path("games/<slug:slug>/", views.game_page),
    path("games/<slug:game>/<slug:slug>/", views.preset_page),
    *(
        path(f"games/<slug:game>/<slug:slug>.{each}", views.preset_page, {"suffix": each})
        for each in WORDED
    ),
    path("admin/", admin.site.urls),
]
