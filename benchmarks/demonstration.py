"""How long a newcomer waits for the demonstration, and the README's pictures of it.

    python -m benchmarks.demonstration [--screenshots docs/images]

Starts `riyu serve` in an empty home, creates the first admin in Chromium, presses "Load the
demonstration", and waits until no job is left. Processor time is that of the server and its
workers from start to stop, so it includes the screenshots if they are asked for.
Needs Linux or macOS, Chromium, and for the pictures pngquant and the Noto CJK fonts.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from tests.browser import steps
from tests.browser.site import Site
from tests.support.servers import Machine, wait_until

# A palette makes a picture a third of the size.
SHRINK = ["pngquant", "--nofs", "--strip", "--force", "128"]
SCROLL_TO = "element => scrollBy(0, element.getBoundingClientRect().top - 20)"
PATIENCE_MILLISECONDS = 120_000
UNFINISHED_JOBS = "select 1 from models_app_job where status in ('queued', 'running')"


def load_demonstration(page: Page, site: Site) -> None:
    steps.create_account(page, site.first_link, "admin")
    steps.press_button(page, "Load the demonstration")
    page.wait_for_selector(".tile")
    wait_until(lambda: not site.query(UNFINISHED_JOBS))
    assert not site.query("select 1 from models_app_job where status <> 'done'")


def take_screenshots(page: Page, site: Site, folder: Path) -> None:
    def visit(stop: str) -> None:
        page.goto(site.url)
        page.get_by_role("link", name=stop).click()
        page.wait_for_load_state("networkidle")

    def save(name: str, top: str = "") -> None:
        if top:
            page.locator(top).first.evaluate(SCROLL_TO)
        output = f"--output={folder / name}.png"
        subprocess.run([*SHRINK, output, "-"], input=page.screenshot(), check=True)

    visit("Review a judgment")
    save("review")
    visit("Read a finished digest")
    steps.press_button(page, "Open a printable page")
    save("digest", ".circular > h2")
    visit("See how far the answers agree")
    save("agreement")
    visit("Follow the causal graph")
    save("causal-graph", ".answer-heading")


def processor_seconds_of_children() -> float:
    """Of those that have ended."""
    return os.times().children_user + os.times().children_system


def main() -> None:
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    folder = parser.parse_args().screenshots
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=steps.installed_chromium(), args=steps.QUIET_CHROMIUM
        )
        page = browser.new_page(viewport={"width": 1200, "height": 750})
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        site = Site(Machine(Path(home)))
        began, used = time.monotonic(), processor_seconds_of_children()
        site.start()
        try:
            listening = time.monotonic()
            load_demonstration(page, site)
            ready = time.monotonic()
            if folder:
                take_screenshots(page, site, folder)
        finally:
            site.stop()
        print(f"Seconds until the server listens: {listening - began:.1f}")
        print(f"Seconds until everything is ready: {ready - began:.1f}")
        print(f"Processor seconds: {processor_seconds_of_children() - used:.1f}")
        print(f"Load average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
        browser.close()


if __name__ == "__main__":
    main()
