"""The table of limits in docs/hosting.md, as figures."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[3] / "docs/hosting.md").read_text("utf-8")
LIMITS = {
    what: int(figure.replace(",", "")) * {" MiB": 2**20, " million": 10**6, "": 1}[unit]
    for what, figure, unit in re.findall(
        r"^\| (.+?) \| ([\d,]+)( MiB| million|)", GUIDE.partition("## Limits")[2], re.M
    )
}
