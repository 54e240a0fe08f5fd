"""The site's settings with the jobs of these tests, for workers that run as processes."""

from armybuilder.settings import *  # noqa: F403
from armybuilder.settings import JOBS as SITE_JOBS

_OURS = ("count_bytes", "crash", "give_a_set", "process_id", "refuse", "refuse_oddly")
JOBS = SITE_JOBS | {name: f"tests.armybuilder.jobs.test_jobs.{name}" for name in _OURS}
