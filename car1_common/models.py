"""Where pretrained models come from: a folder that the user chose, or the Hugging Face hub."""

import os
from collections.abc import Sequence
from pathlib import Path

from car1_common.errors import Car1Error
from car1_common.proxies import name_socks_version
from car1_common.settings import Settings


def local_file(settings: Settings, repository: str, name: str) -> Path | None:
    """A hub repository's file, if it is on this machine."""
    if settings.models_dir:
        path = settings.models_dir / repository / name
        return path if path.is_file() else None

    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(repository, name)
    return Path(cached) if isinstance(cached, str) else None


def model_files(settings: Settings, repository: str, files: Sequence[str]) -> Path:
    """The folder that holds `files` of a hub repository. They download once, with a progress bar."""
    paths = [local_file(settings, repository, name) or _download(settings, repository, name) for name in files]
    return paths[0].parents[files[0].count("/")]


def _download(settings: Settings, repository: str, name: str) -> Path:
    if settings.models_dir:
        folder = settings.models_dir / repository
        raise Car1Error(f"{folder} lacks {name}. Fill it with `car1 bundle` on a connected machine.")

    from urllib.request import getproxies

    from huggingface_hub import constants, hf_hub_download

    name_socks_version()
    if settings.hub or os.environ.get("HF_ENDPOINT") or getproxies().keys() - {"no"}:
        constants.HF_HUB_DISABLE_XET = True  # Xet goes to its own storage host, past any mirror
    try:
        return Path(hf_hub_download(repository, name, endpoint=settings.hub))
    except Exception as error:  # the hub client's errors share no base class
        cause = str(error).partition("\n")[0]
        raise Car1Error(f"Cannot download {name} of {repository} ({cause}). See --hub and --models-dir.") from None
