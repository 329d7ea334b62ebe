"""Where pretrained models come from: a folder that the user chose, or the Hugging Face hub."""

from collections.abc import Sequence
from pathlib import Path

from car1_common.errors import Car1Error
from car1_common.settings import Settings


def model_files(settings: Settings, repository: str, files: Sequence[str]) -> Path:
    """The folder that holds `files` of a hub repository. They download once, with a progress bar."""
    if settings.models_dir:
        folder = settings.models_dir / repository
        if missing := [name for name in files if not (folder / name).exists()]:
            raise Car1Error(f"{folder} lacks {', '.join(missing)}. Fill it with `car1 bundle` on a connected machine.")
        return folder

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name in files:
        path = try_to_load_from_cache(repository, name)
        if not isinstance(path, str):
            try:
                path = hf_hub_download(repository, name, endpoint=settings.hub)
            except Exception as error:  # the hub client's errors share no base class
                raise Car1Error(f"Cannot download {name} of {repository}: {error}") from None
    return Path(path).parents[name.count("/")]
