import selectors
import socket

import huggingface_hub.constants
import pytest

from companion.errors import CompanionError
from companion.models.hub import fetch


@pytest.mark.parametrize(("fault", "cause"), [(OSError("No room.\nAt all."), "No room."), (TimeoutError(), "Timeout")])
def test_a_failed_download_names_its_cause_and_the_fix(monkeypatch, fault, cause):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail)
    with pytest.raises(CompanionError, match=f"{cause}.* Check the connection"):
        fetch("nobody/nothing", "model.onnx")


def test_a_wait_of_years_is_one_that_the_system_can_count(monkeypatch):
    def download(*_, **__):
        with selectors.DefaultSelector() as selector, socket.socket(type=socket.SOCK_DGRAM) as ready:
            selector.register(ready, selectors.EVENT_WRITE)
            selector.select(huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT)
        return "model.onnx"

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_ETAG_TIMEOUT", 10**9)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert fetch("nobody/nothing", "model.onnx").name == "model.onnx"
