"""The files that release 0.1.0 left. See README.md."""

import gzip
import json
from pathlib import Path


def kept(name):
    return gzip.decompress((Path(__file__).parent / f"0.1.0/{name}.gz").read_bytes())


def put_data_folder(site):
    site.data.mkdir(exist_ok=True)
    for name in "endtimes.sqlite3", "secret-key":
        (site.data / name).write_bytes(kept(name))
    return site


ANSWERS = json.loads(kept("answers.json"))
