import time
from typing import Any

from armybuilder.jobs.processes import running_workers
from armybuilder.management.base import SiteCommand


class Command(SiteCommand):
    help = "Does the site's long work. `serve` does that by itself; other servers need this."

    def handle(self, *args: Any, **options: Any) -> None:
        with running_workers():
            self.stdout.write("Waiting for work. Press Ctrl-C to stop.")
            while True:
                time.sleep(3600)
