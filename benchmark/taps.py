"""From a tap on one phone to its result on that one and on another, in Chromium with the processor slowed."""

import tempfile
from statistics import median

import click
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.people import Evening
from tests.site import Site

SLOWED = 4
# The time of each tap, of the frame that follows each new result, and how far anything has jumped.
WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  Object.assign(window, { tapped: [], shown: [], jumped: 0 });
  addEventListener("click", () => tapped.push(now()), true);
  const toast = document.getElementById("latest");
  const frame = () => requestAnimationFrame(() => setTimeout(() => shown.push(now())));
  new MutationObserver(() => toast.firstChild && frame()).observe(toast, { childList: true });
  const count = (shifts) => shifts.getEntries().forEach((shift) => (jumped += shift.value));
  new PerformanceObserver(count).observe({ type: "layout-shift" });
}"""


@click.command()
@click.option("--rounds", default=30, type=click.IntRange(1, 1000), show_default=True)
def main(rounds):
    """A tap, in a slow browser."""
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        evening = Evening(site, chromium.launch(playwright))
        roller, other = phones = evening.join("Ana", "Father Michael"), evening.join("Dev", "Candide Rotor")
        evening.keeper.close()
        for page in phones:
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
            page.evaluate(WATCH)
        # By its place on the screen: finding a button anew would keep the slowed page busy.
        button = roller.locator("#skill-persuade button").first  # at 70, most rolls also tick it and redraw the sheet
        button.evaluate("button => button.scrollIntoView({block: 'center'})")
        box = button.bounding_box()
        for _ in range(rounds):
            roller.touchscreen.tap(box["x"] + 50, box["y"] + 20)
            roller.wait_for_timeout(600)
        tapped = roller.evaluate("tapped")
        for name, page in ("roller", roller), ("other player", other):
            delays = [shown - tap for tap, shown in zip(tapped, page.evaluate("shown"), strict=True)]
            click.echo(
                f"The {name}: {median(delays):.0f} ms at the median. Layout shift: {page.evaluate('jumped'):.3f}."
            )
