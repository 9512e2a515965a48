import huggingface_hub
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
