"""The real server, over loopback."""

import json
import socket
import struct
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from companion.engine import commands as c
from companion.errors import CompanionError
from companion.talk import Utterance
from companion.web import lan
from companion.web import server as web
from companion.web.routes import MAX_MESSAGE_BYTES
from companion.web.server import Server
from tests.web.table import do, put_up


def post(server, path, body, **headers):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=20)) as connection:
        connection.request("POST", f"/api/{path}", body if isinstance(body, bytes) else json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def live(server, path="live"):
    return connect(f"{server.url.replace('http', 'ws')}api/{path}", proxy=None)


def view_where(socket, holds):
    while not ((view := json.loads(socket.recv(20)).get("view")) and holds(view)):
        pass
    return view


def test_a_taken_port_is_an_error_only_when_it_was_named(host, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(CompanionError, match=f"port {taken}.*--port"):
            Server(host, taken, lan=False)
        monkeypatch.setattr(web, "DEFAULT_PORT", taken)
        with closing(Server(host, None, lan=False)) as server:
            assert urlsplit(server.url).port != taken
            assert server.lan_urls == {}


def test_lan_links_differ_survive_a_restart_and_lapse_by_the_next_game(host, monkeypatch, capsys):
    monkeypatch.setattr(web, "EVERY_ADDRESS", "127.0.0.1")

    def tokens():
        with closing(Server(host, 0, lan=True)) as server:
            server.print_qr_codes()
            return [urlsplit(url).path for url in server.lan_urls.values()]

    tonight = tokens()
    assert len(set(tonight)) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and "█" in printed.err and all(path in printed.err for path in tonight)
    assert tokens() == tonight
    monkeypatch.setattr(lan, "TOKENS_LAST_S", 0)
    assert set(tokens()).isdisjoint(tonight)


def test_a_card_is_pushed_without_waiting_for_a_refresh(host, server, monkeypatch):
    monkeypatch.setattr("companion.web.feed.REFRESH_EVERY_S", 3600)
    with live(server) as socket:
        view_where(socket, lambda view: True)
        put_up(host, c.StartMove(move="Threaten", actor="Wren", target="Garrick"))
        assert view_where(socket, lambda view: view["cards"])["cards"][0]["question"] == "Is Wren threatening Garrick?"


def test_the_view_does_not_grow_with_the_campaign(host, server):
    def size_after(count):
        do(host, *(c.AddNote(text=f"Note {number}") for number in range(count)))
        do(host, *(c.AddTag(target=f"Guard {number}", tag=f"posted {count}") for number in range(count)))
        with live(server) as socket:
            return len(socket.recv(20))

    assert size_after(10) * 1.05 > size_after(60)


@pytest.mark.parametrize(
    ("path", "body", "says"),
    [
        ("do/say", b"{not json", "not JSON"),
        ("do/say", b"[" * 100_000, "not JSON"),
        ("do/say", [], "JSON object"),
        ("do/say", {"text": "  "}, "Text"),
        ("do/say", {"text": "Hello", "host": 1}, "Host"),
        ("do/accept", {"card": 10**30}, "Card"),
        ("do/accept", {"card": 999}, "no longer"),
        ("do/command", {"command": {"do": "move", "move": "Threten"}}, "Threaten"),
        ("do/configure", {"section": "detection", "changes": {"sensitivity": "loud"}}, "sensitivity"),
        ("ask/recap", {"session": 7, "kind": "world"}, "no session"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_refused_with_its_cause(host, server, path, body, says):
    do(host, c.NewScene())
    before = host.campaign.state
    status, reply = post(server, path, body)
    assert status == 400
    assert says in json.loads(reply)["error"]
    assert host.campaign.state == before


def test_oversized_requests_are_refused_before_they_are_read(host, server):
    assert post(server, "do/say", b"", **{"Content-Length": str(MAX_MESSAGE_BYTES + 1)})[0] == 413
    assert post(server, "upload?name=a.wav", b"", **{"Content-Length": str(10**11)})[0] == 413


def test_a_typed_line_can_name_its_speaker(host, server):
    for text in ("wren: Hello there.", "Beware: wolves."):
        post(server, "do/say", {"text": text})
    heard = [Utterance(text=line.text, speaker=line.speaker) for line in host.campaign.ledger.lines.of_session(1)]
    assert heard == [Utterance(text="Hello there.", speaker="Wren"), Utterance(text="Beware: wolves.")]


def test_one_tab_at_a_time_is_the_microphone(host, server, monkeypatch):
    fed, samples = [], struct.pack("<2f", 0.5, -0.5)
    monkeypatch.setattr(host.listening, "feed", lambda *sound: fed.append(sound))
    with live(server, "microphone") as first, live(server, "microphone") as second:
        first.recv(20)
        with pytest.raises(ConnectionClosed):
            second.recv(20)
        first.send("48000")
        first.send(samples)
        first.send("not sound")
        with pytest.raises(ConnectionClosed, match="float32"):
            first.recv(20)
    assert fed == [(samples, 48000)]
