"""The addresses that the table answers to."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from canfield._errors import InputError
from canfield._support.checks import quote

_DEFAULT_PORTS = {"http": 80, "https": 443}

Origin = tuple[str, str, int]


def parse_origin(text: str) -> Origin | None:
    try:
        parts = urlsplit(text)
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
    except (KeyError, ValueError):
        return None
    is_bare = parts.path in {"", "/"} and not (parts.query or parts.fragment or "@" in parts.netloc)
    if parts.hostname and is_bare and parts.scheme in _DEFAULT_PORTS:
        return parts.scheme, parts.hostname, port
    return None


@dataclass(frozen=True)
class Site:
    host: str
    public: Origin | None  # what players see, if a proxy stands in front

    @classmethod
    def of(cls, host: str, origin: str | None) -> "Site":
        public = None if origin is None else parse_origin(origin)
        if origin is not None and not public:
            raise InputError(
                f"the origin must be such as https://cards.example.org, not {quote(origin)}"
            )
        return cls(host.lower(), public)

    @property
    def is_secure(self) -> bool:
        return self.public is not None and self.public[0] == "https"

    @property
    def is_loopback(self) -> bool:
        return _is_loopback(self.host)

    @property
    def cookie(self) -> str:
        # With this prefix, browsers let no sibling domain set the cookie.
        return "__Host-canfield" if self.is_secure else "canfield"

    def has_host(self, header: str) -> bool:
        """Any other name may be a stranger's that was pointed at this machine."""
        if not (origin := parse_origin(f"http://{header}")):
            return False
        name = origin[1]
        if name == self.host or _is_loopback(name) or (self.public and name == self.public[1]):
            return True
        return self.host in {"0.0.0.0", "::"} and _is_address(name)

    def has_origin(self, header: str, host_header: str) -> bool:
        """Behind a proxy, the table's own address serves only on its own machine."""
        if not (origin := parse_origin(header)):
            return False
        is_direct = origin == parse_origin(f"http://{host_header}")
        return origin == self.public or (is_direct and (not self.public or _is_loopback(origin[1])))


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ip_address(name).is_loopback)
