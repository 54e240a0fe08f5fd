import os
import platform
import sys
import tempfile

import django


def main(wanted: list[str]) -> int:
    from armybuilder.management.base import prepare_site
    from bench.cases import CASES

    if unknown := set(wanted) - set(CASES):
        sys.exit(f"There is no case {', '.join(unknown)}. The cases are {', '.join(CASES)}.")
    prepare_site()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    for name in wanted or CASES:
        for figure in CASES[name]():
            missed += figure.is_missed
            print(figure.row(), flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="armybuilder-bench-") as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ARMYBUILDER_RATE_FACTOR="1000")  # every player here has one address
        os.environ.update(ARMYBUILDER_HOME=home, DJANGO_SETTINGS_MODULE="armybuilder.settings")
        django.setup()
        sys.exit(main(sys.argv[1:]))
