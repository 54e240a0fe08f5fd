"""The `armybuilder` command, and manage.py."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import django
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from armybuilder import __version__

# Each command's management command, and its line in --help.
COMMANDS = {
    "serve": ("serve", "serve the site"),
    "worker": ("worker", "do the site's long work, beside a server other than `serve`"),
    "install": ("install", "download and publish a game's community data"),
    "update": ("update", "bring the installed games up to date"),
    "import-data": ("import_data", "import and publish a folder, archive or file of game data"),
    "export-data": ("export_data", "write a game in Army Builder's own data format"),
    "check": ("check_lists", "check lists, and say what is illegal"),
    "odds": ("odds", "show when a list's reserves arrive"),
    "damage": ("damage", "show what one unit's attacks do to another"),
    "convert": ("convert", "rewrite a list in another format"),
    "plan": ("plan", "repair a list, or spend the points that it has left"),
    "backup": ("backup", "write the whole site to one file"),
    "restore": ("restore", "replace the whole site by a backup"),
}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        prog="armybuilder",
        description="Build, check and share tabletop army lists, with exact odds for reserves.",
        epilog="armybuilder COMMAND --help describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"armybuilder {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    chosen = parser.parse_args(arguments[:1] or ["--help"]).command
    name = COMMANDS[chosen][0]
    with _console():
        os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
        django.setup()
        command = load_command_class(get_commands()[name], name)
        command.run_from_argv(["armybuilder", chosen, *arguments[1:]])


def manage() -> None:
    """Django's commands and ours. `check` is ours when given a list file, and else Django's."""
    argv = list(sys.argv)
    with _console():
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
        django.setup()
        if argv[1:] and argv[1] in COMMANDS and (argv[1] != "check" or _names_a_list(argv[2:])):
            argv[1] = COMMANDS[argv[1]][0]
        execute_from_command_line(argv)


def _names_a_list(arguments: list[str]) -> bool:
    """Django's `check` starts with an app's label or one of its own options, if with anything."""
    first = arguments[0] if arguments else "-"
    ours = first in ("--json", "--game") or first.startswith("--game=")
    return ours or not (first.startswith("-") or first in apps.app_configs)


@contextmanager
def _console() -> Iterator[None]:
    """Ends without a traceback on a bad setting, Ctrl-C or a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        yield
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes stdout as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
