"""What a page weighs on a cold cache. The benchmark gives this count, and a browser test holds it to the limit."""

import re
from urllib.parse import urljoin

# What a page loads by itself, and not on some later tap; and a style sheet's fonts.
LOADED = re.compile(r'(?:src|href|data-alerts)="(/static/[^"]+)"|url\("([^"]+)"\)')


def cold_weights(client, page):
    """Gzipped bytes, by path. The page must have no accented letters, since their fonts are left out."""
    paths, weights = [page], {}
    for path in paths:
        answer = client.get(path, headers={"Accept-Encoding": "gzip"}).raise_for_status()
        weights[path] = answer.num_bytes_downloaded
        links = dict.fromkeys(urljoin(path, "".join(link)) for link in LOADED.findall(answer.text))
        paths += [link for link in links if "accents" not in link and link not in paths]
    return weights
