import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "slug",
                    models.SlugField(
                        help_text="Ends its address, and is optional. Old addresses still work.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                ("edition", models.CharField(blank=True, max_length=200)),
                (
                    "keywords",
                    models.CharField(
                        blank=True,
                        help_text="Other names and words that people search for.",
                        max_length=500,
                        verbose_name="also found by",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Shown with the game and with each of its presets.",
                        validators=[django.core.validators.MaxLengthValidator(10000)],
                    ),
                ),
            ],
            options={
                "ordering": ["slug"],
            },
        ),
        migrations.CreateModel(
            name="Offered",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=201, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Preset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        help_text="The question, as a player would ask it.", max_length=200
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="Ends its address, and is optional. Old addresses still work.",
                        max_length=100,
                    ),
                ),
                ("calculator", models.CharField(max_length=50)),
                ("parameters", models.TextField(blank=True)),
                ("wording_data", models.JSONField(blank=True, default=dict)),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="What the question assumes, and what it leaves out.",
                        validators=[django.core.validators.MaxLengthValidator(10000)],
                    ),
                ),
                ("order", models.IntegerField(default=0, help_text="Lowest first.")),
                ("published", models.BooleanField(default=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presets",
                        to="presets.game",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "slug"],
                "unique_together": {("game", "slug")},
            },
        ),
        migrations.CreateModel(
            name="OldAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=201, unique=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="old_addresses",
                        to="presets.game",
                    ),
                ),
                (
                    "preset",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="old_addresses",
                        to="presets.preset",
                    ),
                ),
            ],
        ),
    ]
