"""What axe finds wrong with a page."""

from axe_playwright_python.sync_playwright import Axe


def faults(page):
    found = Axe().run(page).response["violations"]
    return [
        f"{page.url} {fault['id']}: {node['html'][:150]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]
