"""Model files from Hugging Face, fetched once."""

from pathlib import Path

from companion.errors import CompanionError

LONGEST_WAIT_SECONDS = 24 * 60 * 60
"""The most that HF_HUB_ETAG_TIMEOUT counts for. From 25 days, httpcore2 overflows while it connects."""


def fetch(repo: str, filename: str) -> Path:
    """A file of a model. The hub is contacted only when the file is not cached, and shows progress then."""
    import huggingface_hub.constants

    cached = huggingface_hub.try_to_load_from_cache(repo, filename)
    if isinstance(cached, str):
        return Path(cached)
    settings = huggingface_hub.constants
    settings.HF_HUB_ETAG_TIMEOUT = min(settings.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT_SECONDS)
    try:
        return Path(huggingface_hub.hf_hub_download(repo, filename, token=False))
    except Exception as error:  # The hub's faults come from three libraries and share no base.
        cause = str(error).strip().partition("\n")[0] or f"{type(error).__name__}."
        raise CompanionError(
            f"Could not download {filename} of {repo} from huggingface.co: {cause} "
            "Check the connection and the free disk space, then try again."
        ) from error
