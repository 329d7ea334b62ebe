"""Who may open the page. Every request, the WebSocket's included, passes `AccessCheck.admit`."""

import ipaddress
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

# Nothing from elsewhere runs in the page, and no other site may frame it or embed its files.
PROTECTIVE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class AccessCheck:
    token: str  # empty on loopback

    @staticmethod
    def for_host(host: str) -> "AccessCheck":
        return AccessCheck("" if is_loopback(host) else secrets.token_urlsafe(16))

    @property
    def root(self) -> str:
        """The token is the path's first part, so the page's relative links carry it and no cookie can leak it."""
        return f"/{self.token}/" if self.token else "/"

    def admit(self, path: str, hosts: Sequence[str], origins: Sequence[str]) -> str | None:
        """The name of what is asked for, or None if the request is refused."""
        if len(hosts) != 1 or any(origin not in (f"http://{hosts[0]}", f"https://{hosts[0]}") for origin in origins):
            return None
        try:
            host = urlsplit(f"//{hosts[0]}").hostname or ""
        except ValueError:
            return None
        # A site can point its own name at 127.0.0.1, and so be its own origin; it cannot know a token.
        if not self.token and not is_loopback(host):
            return None
        root, name = path[: len(self.root)], path[len(self.root) :].partition("?")[0]
        return name if secrets.compare_digest(root.encode(errors="replace"), self.root.encode()) else None
