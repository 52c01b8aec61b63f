"""The admin, for a club organiser who has never seen JSON. Importing this registers it."""

from django.contrib import admin

from oddsweb.presets.admin.pages import GameAdmin, PresetAdmin
from oddsweb.presets.models import Game, Preset

admin.site.site_header = admin.site.site_title = "oddsweb admin"
admin.site.index_title = "Games, presets and accounts"
admin.site.register(Game, GameAdmin)
admin.site.register(Preset, PresetAdmin)
