from django.contrib import admin
from django.urls import path

from oddsweb.presets import views

urlpatterns = [
    path("games/", views.games_page),
    path("games/<slug:slug>/", views.game_page),
    path("games/<slug:game>/<slug:slug>/", views.preset_page),
    path("admin/", admin.site.urls),
]
