"""Against llama.cpp itself, serving SmolLM2-135M-Instruct: a model that speaks the protocol and cannot judge."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import httpx2
import pytest

from companion.detection.judge.judge import Judge
from companion.detection.judge.reconcile import reconcile
from companion.detection.judge.second_opinion import SecondOpinion
from companion.llm.client import Llm
from companion.llm.settings import LlmSettings
from tests.detection.judge.scene import SHORTLIST, card, crowded_table, table, talk

SERVER = os.environ.get("COMPANION_TEST_LLAMA_SERVER") or shutil.which("llama-server")
MODEL = os.environ.get("COMPANION_TEST_GGUF")
TEMPLATE = os.environ.get("COMPANION_TEST_CHAT_TEMPLATE")

pytestmark = pytest.mark.skipif(
    not (SERVER and MODEL),
    reason="needs llama-server (on PATH or in COMPANION_TEST_LLAMA_SERVER) and a model in COMPANION_TEST_GGUF",
)


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    template = ["--chat-template-file", TEMPLATE] if TEMPLATE else []
    command = [SERVER, "-m", MODEL, "-c", "4096", "--host", "127.0.0.1", "--port", str(port), "--jinja", *template]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("w") as output, subprocess.Popen([*command, "-t", "1"], stdout=output, stderr=output) as process:
        try:
            while not is_ready(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.2)
            yield LlmSettings(base_url=f"http://127.0.0.1:{port}/v1", model="smollm2", timeout_seconds=120)
        finally:
            process.kill()


def is_ready(port):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    return False


def test_it_writes(settings):
    assert "Paris" in Llm(settings).write("Answer in one sentence.", "What is the capital of France?")


@pytest.mark.parametrize("shortlist", [SHORTLIST, ()])
def test_the_largest_request_is_under_1500_tokens_as_the_server_counts(settings, server, shortlist):
    crowd, lines = crowded_table(), talk(*["I tell Hask to hand over the keys, or else. " * 40] * 9)
    Judge(crowd.pack, Llm(server.settings())).ask(lines, crowd.state, shortlist)
    with httpx2.Client(base_url=settings.base_url.removesuffix("/v1"), trust_env=False, timeout=60) as real:
        prompt = real.post("/apply-template", json=server.requests[0].body).json()["prompt"]
        assert 500 < len(real.post("/tokenize", json={"content": prompt}).json()["tokens"]) < 1500


def test_a_poor_model_is_found_out_and_changes_no_card(settings):
    scene, opinions = table(), []
    second = SecondOpinion(scene.pack, settings, opinions.append, live=False)
    second.submit(talk("Open the door, Hask, or I break your arm."), scene.state, SHORTLIST)
    second.wait()
    assert second.status.state in ("poor", "babbling"), second.status
    assert second.trust == "none"
    assert all(reconcile(card(), each, second.trust).card == card() for each in opinions)
