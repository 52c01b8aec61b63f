from django.apps import AppConfig


class PresetsConfig(AppConfig):
    name = "oddsweb.presets"
    verbose_name = "Games and presets"
