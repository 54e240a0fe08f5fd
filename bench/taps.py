"""A tap in a real browser, on this commit and on the release, in one run."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Response, sync_playwright

from armybuilder.games.releases import find_game
from armybuilder.lists.sources import example
from bench.figures import Figure
from bench.site import COMMAND, corpus, free_port, run, serving
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export
from rules.formats.text import read_text

_RELEASE = "7c7a066"
_TAPS = 9
# The release asks for its fixes 1.2 s after an edit.
_SECONDS_AFTER_A_TAP = 1.7
_OPTIONS = ".panel :is(button.option[aria-checked=false], .stepper button:last-child):visible"
# From the tap until the frame after the one that shows the server's answer.
_STOPWATCH = """() => {
    let start;
    addEventListener("click", (event) => (start = event.timeStamp), true);
    const stop = () => done(performance.now() - start);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(stop)))
        .observe(document.getElementById("act"), { attributeFilter: ["data-version"] });
}"""


class Tap(NamedTuple):
    cpu_ms: float
    requests: int
    # Before compression.
    kilobytes: float
    repaint_ms: float


def _cpu_ms(process: int) -> float:
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 10**6


class Phone:
    """The builder of one site, with one list open."""

    def __init__(self, browser: Browser, port: int, process: int, list_file: bytes) -> None:
        self._process = process
        self._page = page = browser.new_page(
            base_url=f"http://127.0.0.1:{port}",
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
            service_workers="block",
        )
        page.goto("/import/")
        field = page.locator("[type=file]")
        field.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": list_file})
        field.evaluate("field => field.form.submit()")
        page.wait_for_url("**/lists/**")
        page.goto("/".join(page.url.split("/")[:5]) + "/")
        page.evaluate(_STOPWATCH)
        self._devtools = page.context.new_cdp_session(page)
        self.units = page.locator(".unit").count()
        self.taps: list[Tap] = []

    def open_unit(self, number: int) -> bool:
        """Whether it has an option to tap."""
        row = self._page.locator(".unit").nth(number)
        row.locator(".row-main").tap()
        row.locator(".panel").wait_for()
        return bool(self._page.locator(_OPTIONS).count())

    def measure(self) -> None:
        """Slowing the browser keeps a core busy, so the server is measured on a tap without it."""
        page, answers = self._page, list[Response]()
        page.context.on("response", note := lambda response: answers.append(response))
        before = _cpu_ms(self._process)
        self._tap(page.locator(_OPTIONS).first)
        page.wait_for_timeout(1000 * _SECONDS_AFTER_A_TAP)
        cpu = _cpu_ms(self._process) - before
        page.context.remove_listener("response", note)
        asked = [answer for answer in answers if "/static/" not in answer.url]
        size = sum(len(answer.body()) for answer in asked) / 1000
        self._undo()
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        repaint = self._tap(page.locator(_OPTIONS).first)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self._undo()
        self.taps.append(Tap(cpu, len(asked), size, repaint))

    def _tap(self, control: Locator) -> float:
        self._page.evaluate(
            "() => { window.repainted = new Promise((done) => (window.done = done)) }"
        )
        control.tap()
        return float(self._page.evaluate("repainted"))

    def _undo(self) -> None:
        self._tap(self._page.locator("#undo"))
        self._page.wait_for_timeout(400)

    def close(self) -> None:
        self._page.close()


def _in_turns(phones: list[Phone]) -> list[list[Tap]]:
    """The machine drifts, so each tap is made on one site and then on the other."""
    for number in range(phones[0].units):
        has_options = [phone.open_unit(number) for phone in phones]
        for phone in phones if all(has_options) else ():
            phone.measure()
        if len(phones[0].taps) > _TAPS:
            break
    for phone in phones:
        phone.close()
    return [phone.taps[1:] for phone in phones]  # the first also fills caches


def _on_both(commands: list[list[str]], lists: list[bytes]) -> list[list[list[Tap]]]:
    with ExitStack() as stack:
        ports = [free_port() for _ in commands]
        sites = [
            (p, stack.enter_context(serving(p, command=c)))
            for p, c in zip(ports, commands, strict=True)
        ]
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"))
        return [_in_turns([Phone(browser, *site, file) for site in sites]) for file in lists]


def _install_release(folder: Path) -> list[str]:
    """Gives its command, which has a home folder of its own."""
    code = subprocess.check_output(["git", "archive", _RELEASE], cwd=Path(__file__).parent.parent)
    subprocess.run(["tar", "-x", "-C", folder], input=code, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", "packages"]
    subprocess.run([*pip, "-r", "requirements.txt"], cwd=folder, check=True, capture_output=True)
    settings = [f"PYTHONPATH={folder}:{folder}/packages", f"ARMYBUILDER_HOME={folder}/home"]
    return ["env", *settings, sys.executable, "-S", str(folder / "manage.py")]


def _tournament_list() -> bytes:
    """The first of the corpus that is legal."""
    game = find_game("taps-40k")
    for path in sorted((corpus() / "text/40k10-events-2026-06").glob("*.txt")):
        report = evaluate(read_text(path.read_text("utf-8"), [game]).army, game)
        if report.legal and report.limit == 2000:
            return export(report, "json")
    sys.exit("The corpus has no legal 40k list.")


def against_the_release() -> Iterator[Figure]:
    importing = ("import-data", str(corpus() / "games/40k-10e.zip"), "--as", "taps-40k")
    with tempfile.TemporaryDirectory(prefix="armybuilder-release-") as folder:
        release = _install_release(Path(folder))
        with subprocess.Popen(
            [*release, *importing], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ):
            run(*importing)
        lists = {
            "Chaos example": export(example("chaos").report, "json"),
            "40k": _tournament_list(),
        }
        measured = _on_both([release, COMMAND], [*lists.values()])
    for name, (old, new) in zip(lists, measured, strict=True):
        old_cpu, cpu = (median(tap.cpu_ms for tap in taps) for taps in (old, new))
        yield Figure(
            f"{name}: server CPU for a tap, median", cpu, None, "ms", note=f"{old_cpu:.0f} before"
        )
        yield Figure(f"{name}: that of {_RELEASE}, against it", old_cpu / cpu, 3, "×", True)
        for field, work, target, unit in (
            ("requests", "requests for a tap", 1, ""),
            ("kilobytes", "bytes for a tap", 15, "KB"),
            ("repaint_ms", "tap to repaint, CPU slowed 4 times", 150, "ms"),
        ):
            before, after = ([getattr(tap, field) for tap in taps] for taps in (old, new))
            note = f"{median(before):.0f} before, and at most {max(after):.0f} now"
            yield Figure(f"{name}: {work}, median", median(after), target, unit, note=note)
