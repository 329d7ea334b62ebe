"""Where a model's server is, and the one key that it may be sent."""

import ipaddress
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from car1_common.errors import ConfigError

KEY_VARIABLE = "CAR1_LLM_KEY"
OPENAI = "api.openai.com"
OLD_RKLLM_PATH = "/rkllm_chat"
# A provider's own variable goes to that provider alone.
PROVIDERS = {
    OPENAI: "OPENAI_API_KEY",
    "api.deepseek.com": "DEEPSEEK_API_KEY",
    "api.anthropic.com": "ANTHROPIC_API_KEY",
}


@dataclass(frozen=True)
class Endpoint:
    url: str
    host: str
    port: int
    key: str = field(repr=False)
    is_old_rkllm: bool = False

    @property
    def is_provider(self) -> bool:
        return self.host in PROVIDERS

    @property
    def is_local(self) -> bool:
        """On this machine or its own network, where a proxy from the environment must not be used."""
        try:
            return not ipaddress.ip_address(self.host).is_global
        except ValueError:
            return "." not in self.host or self.host.endswith((".local", ".localhost", ".lan"))


def endpoint_at(url: str) -> Endpoint:
    if "@" in url or "?" in url:
        raise ConfigError(f"The model's URL takes no password or query. Put a key in {KEY_VARIABLE}.")
    try:
        parts = urlsplit(url.strip())
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError as error:
        raise ConfigError(f"The model's URL {url!r} cannot be read: {error}.") from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ConfigError(f"The model's URL is {url!r}. Write it as http://127.0.0.1:8080/v1.")
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not key and parts.scheme == "https" and parts.hostname in PROVIDERS:
        key = os.environ.get(PROVIDERS[parts.hostname], "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ConfigError("The model's key has characters that no key has. Copy it again.")
    path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix(OLD_RKLLM_PATH) or "/v1"
    return Endpoint(f"{parts.scheme}://{parts.netloc}{path}", parts.hostname, port, key)
