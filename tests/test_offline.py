import subprocess
import sys

from tests.speech import speak

# An audit hook sees every connection and name look-up that Python makes.
WATCHED = """
import os, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print(event, arguments, file=sys.stderr)
        os._exit(9)

sys.addaudithook(watch)
from companion.cli.main import main

for command in sys.argv[1:]:
    main(command.split("|"), standalone_mode=False)
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""


def test_with_models_cached_a_session_opens_no_connection(companion, party_file, tmp_path, monkeypatch):
    recording = speak("I search the room for the key.", tmp_path / "line.wav")
    companion("new", "first", "--party", party_file)
    companion("import", "first", recording)
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-us")
    session = [f"new|valley|--party|{party_file}", f"import|valley|{recording}", "recap|valley", "search|valley|key"]
    result = subprocess.run([sys.executable, "-c", WATCHED, *session], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "the room for the key" in result.stdout
