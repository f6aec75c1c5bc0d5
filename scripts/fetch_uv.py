"""Puts uv at the given path, using nothing but the standard library. For a Linux Python that has no pip."""

import io
import json
import platform
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

with urlopen("https://pypi.org/pypi/uv/json") as index:
    wheels = [urljoin(index.url, file["url"]) for file in json.load(index)["urls"]]
url = next(url for url in wheels if "manylinux" in url and url.endswith(f"_{platform.machine()}.whl"))
with urlopen(url) as download, zipfile.ZipFile(io.BytesIO(download.read())) as wheel:
    program = wheel.read(next(name for name in wheel.namelist() if name.endswith("/scripts/uv")))

target = Path(sys.argv[1])
target.parent.mkdir(parents=True, exist_ok=True)
target.write_bytes(program)
target.chmod(0o755)
