"""Who reaches what. Other devices are played in this process, by giving the request their address."""

import json

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from companion.engine import commands as c
from companion.web.actions import ACTIONS
from companion.web.gate import Gate
from companion.web.lan import Tokens
from companion.web.queries import QUERIES
from companion.web.routes import players_app, world_app
from tests.web.table import do, leaked, plant_secrets

TOKENS = Tokens()
HERE, ON_THE_NETWORK = "127.0.0.1:8765", "192.168.1.20:8765"
NOTE = {"command": {"do": "note", "text": "Planted."}}


def client(host, address="127.0.0.1", asks_for=HERE, tokens=TOKENS, **headers):
    gate = Gate(world_app(host, {}), players_app(host), tokens)
    headers = {"host": asks_for} | {name.replace("_", "-"): value for name, value in headers.items()}
    return TestClient(gate, client=(address, 50000), headers=headers, follow_redirects=False)


def phone(host, **headers):
    return client(host, "192.168.1.31", ON_THE_NETWORK, **headers)


def first_message(device, path):
    with device.websocket_connect(path) as socket:
        return socket.receive_text()


def assert_shut_out(device, prefix=""):
    assert device.get(f"{prefix}/").status_code == 403
    assert device.post(f"{prefix}/api/ask/notes").status_code == 403
    assert device.post(f"{prefix}/api/do/command", json=NOTE).status_code == 403
    for path in ("live", "microphone"):
        with pytest.raises(WebSocketDisconnect):
            first_message(device, f"{prefix}/api/{path}")


@pytest.mark.parametrize("name", [HERE, "localhost:8765", "[::1]:8765"])
def test_this_machine_needs_no_token(host, name):
    device = client(host, asks_for=name, tokens=None, origin=f"http://{name}")
    assert "script" in device.get("/").text
    assert json.loads(first_message(device, "/api/live"))["view"]["campaign"] == "The Drowned Valley"


@pytest.mark.parametrize("name", ["evil.example:8765", "127.0.0.1.evil.example", "localhost@evil.example", ""])
def test_a_name_pointed_at_this_machine_is_refused_even_with_a_token(host, name):
    assert_shut_out(client(host, asks_for=name))
    assert_shut_out(client(host, asks_for=name), f"/{TOKENS.world}")


@pytest.mark.parametrize("origin", ["https://evil.example", "null", "http://127.0.0.1:3000", "http://localhost:8765"])
def test_a_page_in_another_tab_can_neither_read_nor_write(host, origin):
    notes = host.campaign.state.notes
    assert_shut_out(client(host, origin=origin))
    assert host.campaign.state.notes == notes


def test_another_site_may_link_to_the_page_but_not_embed_it(host):
    assert client(host, sec_fetch_site="cross-site", sec_fetch_mode="navigate").get("/").status_code == 200
    assert (
        client(host, sec_fetch_site="cross-site", sec_fetch_mode="no-cors").get("/players/api/recap").status_code == 403
    )
    assert "frame-ancestors 'none'" in client(host).get("/").headers["content-security-policy"]


@pytest.mark.parametrize("prefix", ["", "/players", f"/{TOKENS.world[:-1]}", f"/{TOKENS.world}x", "/é"])
def test_another_device_needs_a_token(host, prefix):
    assert_shut_out(phone(host), prefix)


def test_another_device_cannot_pass_itself_off_as_this_one(host):
    assert_shut_out(client(host, "192.168.1.31", HERE, x_forwarded_for="127.0.0.1"))


def test_the_worlds_token_opens_the_worlds_page(host):
    tablet = phone(host, origin=f"http://{ON_THE_NETWORK}")
    assert tablet.get(f"/{TOKENS.world}/static/js/world.js").headers["content-type"].startswith("text/javascript")
    assert tablet.post(f"/{TOKENS.world}/api/do/command", json=NOTE).status_code == 200
    assert "Planted." in [note.text for note in host.campaign.state.notes.values()]


def test_the_players_token_reaches_none_of_the_worlds_routes(host):
    device, before = phone(host), host.campaign.state
    paths = [f"api/do/{each.__name__}" for each in ACTIONS] + [f"api/ask/{each.__name__}" for each in QUERIES]
    for path in [*paths, "api/ask/devices", "api/upload", "%2e%2e/api/ask/notes", "static/%2e%2e/gate.py"]:
        for method in ("GET", "POST"):
            assert device.request(method, f"/{TOKENS.players}/{path}", json=NOTE).status_code in (404, 405)
    with pytest.raises(WebSocketDisconnect):
        first_message(device, f"/{TOKENS.players}/api/microphone")
    assert host.campaign.state == before


def test_the_players_are_sent_no_secret_at_any_step(host):
    device, seen = phone(host), []
    plant_secrets(host)
    assert len(leaked(first_message(client(host), "/api/live"))) > 4
    for step in [c.Roll(dice=(1, 1)), c.FinishMove(), c.React(hourglass="The eclipse"), c.EndSession(), None]:
        seen += [first_message(device, f"/{TOKENS.players}/api/live"), device.get(f"/{TOKENS.players}/api/recap").text]
        if step and (step.do != "finish" or host.campaign.state.under_way):
            do(host, step)
    assert leaked(" ".join(seen)) == []
    assert json.loads(seen[0])["view"]["move"]["move"] == "Threaten"
    assert "session 1" in seen[-1]
