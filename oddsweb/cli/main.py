"""Hands the command line to one command, importing no other."""

import argparse
import sys
from importlib import import_module

COMMANDS = {
    "serve": "run the site",
    "presets": "export or import games and their presets",
    "manage": "Django's commands, such as createsuperuser",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="oddsweb",
        description="Exact odds for board games.",
        epilog="\n".join(["commands:", *(f"  {n:10}{text}" for n, text in COMMANDS.items())]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND")
    command = parser.parse_args(sys.argv[1:2]).command
    getattr(import_module(f"oddsweb.cli.{command}"), command)(sys.argv[2:])
