import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.hearing import transcripts
from companion.hearing.transcripts import is_transcript, read_transcript

SRT = """1
00:00:01,000 --> 00:00:03,500
Ada: I <i>run</i> for
the door.

2
00:01:04,000 --> 00:01:05,000
9
"""
VTT = """WEBVTT - a session

NOTE made by a recorder

opening
00:01.000 --> 00:03.500 align:start
<v Ada>Salt &amp; iron, 2 < 3.</v>

NOTE
not speech

01:00:04.000 --> 01:00:05.000
Nine.
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("transcripts")

    def read(name, text, encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        return read_transcript(folder / name)

    return read


def said(rows):
    return [(row.speaker, row.text) for row in rows]


def test_json_lines_keep_their_positions_and_ignore_other_keys(read):
    rows = read("a.jsonl", '{"text": "Hi.", "speaker": "Ada", "move": "Sway"}\n\n{"text": ""}\n{"text": "Bo: go"}')
    assert said(rows) == [("Ada", "Hi."), (None, ""), (None, "Bo: go")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_reads_as_json_lines_do(read, indent):
    rows = [{"speaker": "Ada", "text": "Hi."}, {"text": " Go."}]
    for document in (rows, {"text": "Hi. Go.", "segments": rows}):
        assert said(read("a.json", json.dumps(document, indent=indent))) == [("Ada", "Hi."), (None, "Go.")]


@pytest.mark.parametrize(
    ("line", "speaker", "text"),
    [
        ("Ada: I run.", "Ada", "I run."),
        ("ada:I run.", "ada", "I run."),
        ("Mother Vey : No.", "Mother Vey", "No."),
        ("**Player 2:** Nine.", "Player 2", "Nine."),
        ("[00:12:03] Zoë (GM): Roll.", "Zoë (GM)", "Roll."),
        ("\x1b[32mZoe\u0308: Hi.\x1b[0m", "Zoë", "Hi."),
        ("I tell him: open the gate.", None, "I tell him: open the gate."),
        ("Note: the ferryman lies.", None, "Note: the ferryman lies."),
        ("00:12:03 Ada: Roll.", "Ada", "Roll."),
        ("[7:02 PM]Ada: Roll.", "Ada", "Roll."),
        ("[2027-01-10 19:04:11] Ada: Roll.", "Ada", "Roll."),
        ("10/01/2027, 19:05 - Ada: Roll.", "Ada", "Roll."),
        ("10:30 is too late.", None, "10:30 is too late."),
        ("Meet at 10:30 then.", None, "Meet at 10:30 then."),
    ],
)
def test_a_prefix_names_the_speaker_unless_it_is_speech(read, line, speaker, text):
    assert said(read("a.txt", line)) == [(speaker, text)]


@pytest.mark.parametrize("text", [SRT, SRT.replace("\n\n", "\n"), SRT.replace("\n", "\n\n")])
def test_srt_gives_a_row_a_cue_however_it_is_spaced(read, text):
    rows = read("a.srt", text)
    assert said(rows) == [("Ada", "I run for the door."), (None, "9")]
    assert [(row.start, row.end) for row in rows] == [(1, 3.5), (64, 65)]


@pytest.mark.parametrize("name", ["Zoë Ash (she/her)", "ada van der berg", "Ada's iPhone", "Ash, Ada", "Ada | Wren"])
def test_zoom_speakers_are_found_whatever_they_call_themselves(read, name):
    rows = [f"{name}: I run.", "Sam: You fall.", "He says: stay down.", f"{name}: No.", "He says: please."]
    cues = "".join(f"{at}\n00:00:0{at}.000 --> 00:00:0{at}.900\n{row}\n\n" for at, row in enumerate(rows))
    expected = [(name, "I run."), ("Sam", "You fall."), (None, rows[2]), (name, "No."), (None, rows[4])]
    assert said(read("a.vtt", f"WEBVTT\n\n{cues}")) == expected


def test_a_teams_cue_keeps_all_its_words(read):
    (row,) = read("a.vtt", "WEBVTT\n\n0:0:0.0 --> 0:1:3.25\n<v\xa0Ash, Ada>Garrick: open the gate.</v>\n")
    assert (row.speaker, row.text, row.end) == ("Ash, Ada", "Garrick: open the gate.", 63.25)


@pytest.mark.parametrize(
    "heading",
    [
        "{} — Today at 7:02\N{NARROW NO-BREAK SPACE}PM",
        "{} — 10/01/2027 19:03",
        "[1/10/2027 7:02 PM] {}",
        "[{}] 19:02:11",
        "19:02:11 From {} to Everyone:",
    ],
)
def test_a_chat_log_names_its_speakers_in_headings(read, heading):
    log = f"{heading.format('The GM')}\nIt rains.\nGarrick: Halt.\n\n{heading.format('wren_99')}\n\tI run.\n"
    assert said(read("a.txt", log)) == [("The GM", "It rains."), ("The GM", "Garrick: Halt."), ("wren_99", "I run.")]


def test_a_direct_message_is_known_by_its_speaker(read):
    log = "19:02:15 From Sam to Ada(Direct Message):\n\tThe steward did it."
    assert said(read("a.txt", log)) == [("Sam (Direct Message)", "The steward did it.")]


@pytest.mark.parametrize("texts", [["I run", "You fall"], ["I run", "You fall.", "Ouch", "It hurts."]])
def test_dated_rows_of_talk_are_not_taken_for_headings(read, texts):
    assert [row.text for row in read("a.txt", "".join(f"[1/10/2027 19:02] {text}\n" for text in texts))] == texts


def test_vtt_drops_labels_and_comments(read):
    rows = read("a.vtt", VTT)
    assert said(rows) == [("Ada", "Salt & iron, 2 < 3."), (None, "Nine.")]
    assert rows[1].start == 3604


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    assert said(read("a.txt", "Zoë: It’s mine.\r\n\r\nNo.\r\n", encoding)) == [("Zoë", "It’s mine."), (None, "No.")]


def test_the_content_decides_when_the_suffix_is_txt(read):
    assert read("a.txt", SRT) == read("a.srt", SRT)
    assert said(read("a.txt", '{"text": "Hi."}')) == [(None, "Hi.")]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.jsonl", '{"text": "Hi."}\n{"text": ', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": 4}', 'line 1: .* under "text"'),
        ("a.json", '[{"text": "Hi."}, {"said": "Hi."}]', 'item 2: .* under "text"'),
        ("a.jsonl", "[" * 100_000, "line 1"),
        ("a.srt", "Just words.", "no subtitles"),
        ("a.txt", "word " * 5000, "limit of 20,000"),
        ("a", "RIFF\0\0\0\0WAVE", "not a text file"),
    ],
    ids=["cut", "number", "key", "nested", "no cues", "long", "sound"],
)
def test_bad_files_name_the_cause(read, name, text, complaint):
    with pytest.raises(CompanionError, match=complaint):
        read(name, text)


def test_a_file_past_the_limit_is_refused(read):
    with pytest.raises(CompanionError, match="20 MB"):
        read("big.txt", "a\n" * (transcripts.MAX_BYTES // 2 + 1))


def test_suffixes_tell_text_from_sound():
    assert [is_transcript(Path(name)) for name in ("a.SRT", "a.jsonl", "a.wav", "a.mkv")] == [True, True, False, False]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.text(st.characters(exclude_categories=["Cs", "Cc"], include_characters="\n\t\u2028"))), st.booleans()
)
def test_any_json_rows_come_back_in_place(read, texts, escaped):
    rows = read("any.jsonl", "".join(json.dumps({"text": text}, ensure_ascii=escaped) + "\n" for text in texts))
    assert [row.text.split() for row in rows] == [unicodedata.normalize("NFC", text).split() for text in texts]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(["txt", "srt", "vtt", "jsonl"]),
    st.lists(st.sampled_from([*SRT.split("\n"), *VTT.split("\n"), '{"text": "\\ud800"}']) | st.text(max_size=9)),
)
def test_any_text_gives_printable_rows_or_a_clear_error(read, suffix, lines):
    try:
        rows = read(f"any.{suffix}", "\n".join(lines))
    except CompanionError as error:
        assert f"any.{suffix}" in str(error)
    else:
        assert all(b"\n" not in row.text.encode() for row in rows)
