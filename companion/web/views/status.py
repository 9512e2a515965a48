"""Whether the table is being heard, and by whom."""

from typing import Any

from companion.table.host import Host
from companion.table.listening import BROWSER


def meter(host: Host) -> dict[str, Any]:
    listening = host.listening
    status = listening.status
    return {
        "source": listening.source_name,
        "browser": listening.source_name == BROWSER,
        "paused": listening.paused,
        "listening": status.listening,
        "warning": status.warning,
        "model": status.model,
        "level": round(status.level, 2),
        "delay_s": round(status.delay_s, 1),
    }


def llm(host: Host) -> dict[str, Any]:
    settings, status = host.config.llm, host.llm_status
    sent_to = settings.host if settings.leaves_machine else None
    return {"state": status.state, "message": status.message, "sent_to": sent_to}
