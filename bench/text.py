"""The figures of pasted text, with every game of the corpus installed."""

from collections.abc import Iterator, Sequence
from statistics import median

from bench.figures import Figure, p95
from bench.paste_timing import refusals, warm_times
from bench.pasted import PREFIX, Reading, case_readings, event_readings, list_files
from bench.site import corpus, run

# Each folder's archive, and how many of its lists must be legal and have their own total.
_EVENTS = {
    "40k10-events-2026-06": ("40k-10e", 72, 76),
    "aos4-events-2026-03": ("aos-4e-2026-03", 50, 52),
}
_OLDER_THAN_THEIR_DATA = "40k11-events-2026"


def pasted_text() -> Iterator[Figure]:
    for archive in sorted((corpus() / "games").glob("*.zip")):
        run("import-data", str(archive), "--as", PREFIX + archive.stem)
    yield from _speed()
    yield from _verdicts()


def _count(
    work: str, readings: Sequence[Reading], passed: Sequence[bool], target: int | None
) -> Figure:
    left = [reading.file for reading, ok in zip(readings, passed, strict=True) if not ok]
    note = f"Not: {', '.join(file.removesuffix('.txt') for file in left)}" if left else ""
    return Figure(f"{work}, of {len(readings)}", sum(passed), target, "", True, note)


def _verdicts() -> Iterator[Figure]:
    for folder, (archive, legal, own_total) in _EVENTS.items():
        lists = list(event_readings(folder, archive))
        yield _count(f"{folder}: legal", lists, [x.is_legal for x in lists], legal)
        yield _count(f"{folder}: with no error", lists, [x.has_no_error for x in lists], None)
        yield _count(f"{folder}: own total", lists, [x.has_own_total for x in lists], own_total)

    folder = _OLDER_THAN_THEIR_DATA
    lists = list(event_readings(folder, "40k-11e"))
    yield _count(f"{folder}: legal", lists, [x.is_legal for x in lists], None)
    yield _count(f"{folder}: with no error", lists, [x.has_no_error for x in lists], None)
    yield _count(f"{folder}: own total", lists, [x.has_own_total for x in lists], None)
    explained = [x.differs_only_by_prices for x in lists]
    yield _count(f"{folder}: own total at its stated prices", lists, explained, len(lists))

    cases, verdicts = zip(*case_readings(), strict=True)
    yield _count("cases: expected verdict", cases, verdicts, len(cases))
    yield _count("cases: expected total", cases, [x.has_own_total for x in cases], len(cases))


def _speed() -> Iterator[Figure]:
    for folder in (*_EVENTS, _OLDER_THAN_THEIR_DATA):
        files = list_files(folder)
        timed = warm_times(files)
        times, left = list(timed.values()), [file.stem for file in files if file not in timed]
        note = f"Refused: {', '.join(left)}" if left else ""
        yield Figure(f"{folder}, no game named: refused", len(left), 0, "", note=note)
        yield Figure(f"{folder}, no game named: warm, median", median(times), 300, "ms")
        yield Figure(f"{folder}, no game named: warm, p95", p95(times), None, "ms")
    refused, work = refusals(), "Text that fits no game"
    yield Figure(f"{work}: refused, warm, median", refused.warm, 100, "ms")
    yield Figure(f"{work}: as a process's first work", refused.first, None, "ms")
    yield Figure(f"{work}: rise in peak memory", refused.megabytes, None, "MB")
