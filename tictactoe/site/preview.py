"""The picture that a chat app shows with a link. Most apps need its address in full.

The page has no og:url on purpose: an app may open that in place of the link, whose fragment holds
the invite.
"""

import html
from urllib.parse import quote, urlsplit

from .folder import Site, integrity

PICTURE = "preview.png"


def folder_url(text: str) -> str:
    """The site's address with a slash at its end, from any address of its page."""
    url = urlsplit(text.strip())
    is_web = url.scheme in ("http", "https") and url.hostname and url.port != 0
    if not is_web or "@" in url.netloc or " " in url.netloc:
        raise ValueError(text)
    path = quote(url.path.removesuffix("/index.html").rstrip("/"), safe="/%")
    return f"{url.scheme}://{url.netloc.encode('idna').decode()}{path}/"


def published_at(url: str, site: Site) -> Site:
    """It changes a finished site, since that is all that the wheel has."""
    before = site["index.html"]
    after = before.replace(f'"{PICTURE}"'.encode(), f'"{html.escape(url)}{PICTURE}"'.encode())
    service_worker = site["sw.js"].replace(integrity(before).encode(), integrity(after).encode())
    return site | {"index.html": after, "sw.js": service_worker}
