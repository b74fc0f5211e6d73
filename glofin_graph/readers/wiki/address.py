"""Which wiki is meant. Imports no library, so that a wrong address is refused at once."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from glofin_graph.errors import UsageError

_LANGUAGE = r"simple|[a-z]{2,3}(?:-[a-z]+){0,2}"
_WIKIMEDIA = (
    r"(?:.+\.)?(?:wik(?:ipedia|tionary|ibooks|iquote|isource|inews|iversity|ivoyage|idata|imedia)|mediawiki)\.org"
)
_LOOPBACK = r"localhost|127(?:\.\d+){3}|::1"


@dataclass(frozen=True)
class WikiAddress:
    host: str
    endpoints: tuple[str, ...]  # where its api.php may be, the likeliest first

    @classmethod
    def of(cls, wiki: str) -> WikiAddress:
        """From a Wikipedia's language, or the URL of a wiki, of one of its pages or of its api.php."""
        given = wiki.strip()
        if re.fullmatch(_LANGUAGE, given.lower()):
            given = f"{given.lower()}.wikipedia.org"
        wrong = f"--wiki: {wiki!r} is neither a Wikipedia's language, such as en, nor the URL of a MediaWiki."
        try:
            url = urlsplit(given if "://" in given else f"https://{given}")
            host, _ = url.hostname, url.port
        except ValueError:
            raise UsageError(wrong) from None
        if url.username is not None:
            raise UsageError("--wiki: a wiki that needs a login is not read. Take the login out of the URL.")
        if not host or url.scheme not in ("http", "https") or " " in host or not re.search(r"\.|://", given):
            raise UsageError(wrong)
        if re.fullmatch(_WIKIMEDIA, host):
            return cls(host, (f"https://{host}/w/api.php",))
        site = f"{url.scheme}://{url.netloc.lower()}"
        if script := re.match(r"(.*?)/(?:api|index)\.php", url.path):
            return cls(host, (f"{site}{script[1]}/api.php",))
        folder = re.sub(r"/wiki/.+", "", url.path).rstrip("/")
        paths = dict.fromkeys([folder, f"{folder}/w", "/w", ""])
        return cls(host, tuple(f"{site}{path}/api.php" for path in paths))

    @property
    def is_wikimedia(self) -> bool:
        return bool(re.fullmatch(_WIKIMEDIA, self.host))

    @property
    def is_local(self) -> bool:
        return bool(re.fullmatch(_LOOPBACK, self.host))
