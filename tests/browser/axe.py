"""What axe finds wrong with a page."""

from axe_playwright_python.sync_playwright import Axe

# Words that are still fading in have too little contrast.
END_ANIMATIONS = """() => document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""


def faults(page):
    page.evaluate(END_ANIMATIONS)
    found = Axe().run(page).response["violations"]
    return [
        f"{page.url} {fault['id']}: {node['html'][:150]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]
