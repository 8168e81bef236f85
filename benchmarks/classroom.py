"""What a pupil waits for, measured in Chromium: `python -m benchmarks.classroom`."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import GRADER, ROOT, Scoreboard

EXERCISE = "/exercises/nearest-neighbour/"
FIRST_VISIT = ("/", "/lessons/nearest-neighbour/", EXERCISE)
ATTEMPTS = ("no-root", "label-typo", "right-plain", "missing-colon", "drops-zeros", "manhattan")
ROUNDS = 30

# From the click until the frame that holds the result is about to be painted.
_TIME_A_PRESS = """([action, shown]) => new Promise((resolve) => {
  document.querySelectorAll(shown).forEach((old) => old.remove());
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(shown)) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - start));
  });
  watcher.observe(document.body, { childList: true, subtree: true });
  document.querySelector(`[data-do=${action}]`).click();
})"""
_BYTES = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")].reduce((sum, it) => sum + it.transferSize, 0)"""
_LOOP_FOR_EVER = """() => void (async () => {
  for (let n = 0; ; n++) await fetch("check/", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf },
    body: JSON.stringify({ source: "while True:\\n    sum(range(999))", key: `${n}` }),
  });
})()"""


@contextmanager
def serving() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as data:
        command = [GRADER, "serve", "--data", data, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                found = (re.search(r"http://[\d.]+:\d+", line) for line in server.stdout)
                yield next(filter(None, found))[0]
            finally:
                server.kill()


def first_visit(browser: Browser, url: str) -> float:
    """Kilobytes for the course, a lesson and an exercise, in both languages, with no cache."""
    page = browser.new_page(base_url=url)
    total = 0
    for path in FIRST_VISIT:
        page.goto(path, wait_until="networkidle")
        total += page.evaluate(_BYTES)
    page.close()
    return total / 1000


def until_the_editor_works(browser: Browser, url: str) -> float:
    """Seconds to open an exercise with no cache, over 1 Mbit/s with 400 ms of delay."""
    page = browser.new_page(base_url=url)
    network = page.context.new_cdp_session(page)
    link = {"latency": 400, "downloadThroughput": 125_000, "uploadThroughput": 125_000}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {"offline": False, **link})
    page.goto(EXERCISE, wait_until="commit")
    page.wait_for_selector(".cm-content")
    seconds = page.evaluate("performance.now()") / 1000
    page.close()
    return seconds


def presses(page: Page, action: str, shown: str) -> list[float]:
    """Milliseconds for each press. No two programs are the same, so no result can be reused."""
    times = []
    for n in range(ROUNDS):
        source = (ROOT / f"tests/attempts/{ATTEMPTS[n % len(ATTEMPTS)]}.py").read_text("utf-8")
        page.focus(".cm-content")
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"{source}\nround_number = {n}\n")
        page.wait_for_selector("#saved[data-state=saved]")
        times.append(page.evaluate(_TIME_A_PRESS, [action, shown]))
    return times


def main() -> None:
    board = Scoreboard()
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        size = first_visit(browser, url)
        name = "First visit: course, lesson and exercise"
        board.target(name, f"{size:.0f} KB", "< 350 KB", size < 350)
        seconds = median(until_the_editor_works(browser, url) for _ in range(3))
        board.figure("First visit to an exercise on a slow link, median", f"{seconds:.1f} s")

        page = browser.new_page()
        page.goto(url + EXERCISE)
        check = median(presses(page, "check", ".verdict"))
        board.target("Check to its verdict, median", f"{check:.0f} ms", "< 50 ms", check < 50)
        run = median(presses(page, "run", ".output > *, .stopped > *"))
        board.figure("Run to its output, median", f"{run:.0f} ms")

        looper = browser.new_page()
        looper.goto(url + EXERCISE)
        looper.evaluate(_LOOP_FOR_EVER)
        beside = median(presses(page, "check", ".verdict"))
        board.figure("Check beside a pupil who loops without pause, median", f"{beside:.0f} ms")
    board.exit()


if __name__ == "__main__":
    main()
