"""What the database needs before a command uses it. Importable before Django is set up."""

from django.contrib.auth import get_user_model
from django.core.management import call_command

from oddsweb.presets.locks import migrating


def migrate() -> None:
    with migrating():
        call_command("migrate", verbosity=0)


def prepare_database() -> None:
    from oddsweb.presets.bundled import load_bundled  # models need Django to be set up

    migrate()
    load_bundled()


def admin_hint() -> str:
    """A line for the server to print while nobody can sign in."""
    if get_user_model().objects.filter(is_staff=True, is_active=True).exists():
        return ""
    return (
        "There is no admin account yet. Make one with `./run manage createsuperuser` "
        "(once installed: `oddsweb manage createsuperuser`).\n"
    )
