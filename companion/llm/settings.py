"""Which LLM server to ask, if any."""

import ipaddress
import re
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from companion.values import Value


class LlmSettings(Value):
    base_url: str | None = None
    """The address of an OpenAI-compatible server, usually ending in /v1. Without one, no LLM is used."""
    model: str = ""
    """The model's name on that server."""
    api_key_env: str | None = None
    """The name of the environment variable that holds the server's key. Without one, no key is read or sent."""
    timeout_seconds: float = Field(default=8, gt=0, le=600)
    """How long to wait for the whole answer about one line."""

    @field_validator("base_url")
    @classmethod
    def _plain_address(cls, url: str | None) -> str | None:
        url = (url or "").strip().rstrip("/")
        if not url:
            return None
        parts = urlsplit(url)
        if "@" in parts.netloc or parts.query:
            raise ValueError("Keep keys and passwords out of the address, and name the key's variable in api_key_env")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or re.search(r"\s", url):
            raise ValueError('Give the whole address, such as "http://127.0.0.1:11434/v1"')
        return url

    @field_validator("api_key_env")
    @classmethod
    def _variable_name(cls, name: str | None) -> str | None:
        if name and not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise ValueError('Give the name of an environment variable, such as "OPENAI_API_KEY", and not the key')
        return name or None

    @property
    def enabled(self) -> bool:
        return self.base_url is not None

    @property
    def host(self) -> str:
        return urlsplit(self.base_url or "").hostname or ""

    @property
    def leaves_machine(self) -> bool:
        """Whether the talk would be sent to another computer."""
        if not self.enabled:
            return False
        if self.model.endswith((":cloud", "-cloud")):  # A local Ollama passes these on to its makers' servers.
            return True
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host != "localhost"
        return not (address.is_loopback or address.is_unspecified)


class Preset(Value):
    """Where a well-known server listens unless told otherwise. Nothing is contacted until the user chooses one."""

    name: str
    base_url: str
    api_key_env: str | None = None

    def settings(self, model: str) -> LlmSettings:
        return LlmSettings(base_url=self.base_url, model=model, api_key_env=self.api_key_env)


def presets() -> tuple[Preset, ...]:
    return (
        Preset(name="Ollama", base_url="http://127.0.0.1:11434/v1"),
        Preset(name="LM Studio", base_url="http://127.0.0.1:1234/v1"),
        Preset(name="llama.cpp", base_url="http://127.0.0.1:8080/v1"),
        Preset(name="OpenAI", base_url="https://api.openai.com/v1", api_key_env="OPENAI_API_KEY"),
    )
