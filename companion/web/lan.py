"""Links for the other devices at the table."""

import ipaddress
import secrets
import time
from contextlib import suppress

import ifaddr
from pydantic import Field, ValidationError

from companion import paths
from companion.values import Value

TOKENS_LAST_S = 12 * 3600


class Tokens(Value):
    world: str = Field(default_factory=lambda: secrets.token_urlsafe(16), min_length=22)
    players: str = Field(default_factory=lambda: secrets.token_urlsafe(16), min_length=22)
    made_at: float = Field(default_factory=time.time)


def tonights_tokens() -> Tokens:
    """The same after a restart, so that tablets reconnect by themselves; new by the next game."""
    path = paths.home() / "lan-tokens.json"
    with suppress(FileNotFoundError, ValidationError):
        kept = Tokens.model_validate_json(path.read_bytes())
        if time.time() - kept.made_at < TOKENS_LAST_S:
            return kept
    tokens = Tokens()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(tokens.model_dump_json(), encoding="utf-8")
    return tokens


def own_address() -> str:
    """This machine's address on the local network. Home networks come before those of VPNs and containers."""
    found = [ipaddress.ip_address(str(ip.ip)) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")), default="127.0.0.1")
