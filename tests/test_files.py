import pytest

from companion.config import Config, load_config, save_changes, with_changes
from companion.errors import CompanionError
from companion.files import read_text, read_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["½ – ¼\n", 'name = "Zoë"\nmove = "God’s Herald"\n'])
def test_text_reads_the_same_however_it_was_saved(tmp_path, text, encoding, newline):
    (tmp_path / "file").write_bytes(text.replace("\n", newline).encode(encoding))
    assert read_text(tmp_path / "file", 1000) == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a = ", "not valid TOML"),
        ("a = “b”", "straight quotes"),
        ("```toml\na = 1\n```", "Delete the lines of ```"),
        (r'a = "C:\Users\me"', "single quotes"),
        ("#" * 2_000_001, "limit of 2 MB"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=["broken", "curly", "fenced", "path", "large", "deep"],
)
def test_bad_toml_is_refused_by_its_cause(tmp_path, content, message):
    (tmp_path / "file").write_text(content)
    with pytest.raises(CompanionError, match=message):
        read_toml(tmp_path / "file")


def test_toml_copied_from_a_web_page_is_read(tmp_path):
    (tmp_path / "file").write_text('name\xa0=\xa0"Baron\xa0Holt"', encoding="utf-8")
    assert read_toml(tmp_path / "file") == {"name": "Baron Holt"}


def test_a_misspelt_key_gets_a_suggestion(tmp_path):
    (tmp_path / "c.toml").write_text('[llm]\nbase_ulr = "http://127.0.0.1:9/v1"')
    with pytest.raises(CompanionError, match=r'llm.base_ulr: Unknown key. Did you mean "base_url"\?'):
        load_config(tmp_path / "c.toml")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('base_url = "http://127.0.0.1:9/v1"', r"under \[llm\]"),
        ('[hearing]\nsensitivity = "eager"', r"under \[detection\]"),
        ("[hearing.llm]", "top of the file"),
        ('llm = "ollama"', "should be a table"),
    ],
)
def test_a_key_in_the_wrong_place_is_told_where_it_belongs(tmp_path, content, advice):
    (tmp_path / "c.toml").write_text(content)
    with pytest.raises(CompanionError, match=advice):
        load_config(tmp_path / "c.toml")


def test_saved_settings_keep_the_files_comments(tmp_path):
    file = tmp_path / "c.toml"
    file.write_text('# Mine.\n[hearing]\nlanguage = "de"\nthreads = 3\n')
    changes = {"threads": None, "microphone": "USB"}
    wanted = with_changes(load_config(file), "hearing", changes)
    save_changes(file, "hearing", changes)
    assert load_config(file) == wanted != Config()
    assert (wanted.hearing.language, wanted.hearing.threads) == ("de", 0)
    assert "# Mine." in file.read_text()
