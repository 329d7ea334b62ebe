"""The user's proxy, as the HTTP libraries need it written."""

import os


def name_socks_version() -> None:
    """GNOME and many proxy tools write socks://, which httpx refuses."""
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks://", "socks5://", 1)
