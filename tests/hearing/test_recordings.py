import tracemalloc

import av
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.hearing.audio import RATE, silence
from companion.hearing.recordings import SoundFile
from tests.speech import write_wav

PITCH = 440


def record(path, codec, rate=48_000, seconds=4, layout="stereo", video=False):
    tone = (0.3 * np.sin(2 * np.pi * PITCH * np.arange(seconds * rate) / rate)).astype(np.float32)
    with av.open(str(path), "w") as container:
        picture = container.add_stream("mpeg4", rate=1, width=32, height=32) if video else None
        stream = container.add_stream(codec, rate=rate, layout=layout) if codec else None
        if picture:
            still = av.VideoFrame(32, 32, "yuv420p")
            still.pts = 0
            container.mux(picture.encode(still) + picture.encode())
        if stream:
            frame = av.AudioFrame.from_ndarray(np.tile(tone, (av.AudioLayout(layout).nb_channels, 1)), "fltp", layout)
            frame.sample_rate, frame.pts = rate, 0
            container.mux(stream.encode(frame) + stream.encode())
    return path


def read(file, from_s=0):
    return np.concatenate(list(file.blocks(from_s)))


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("a.wav", "pcm_s24le", {"rate": 44_100}),
        ("eight.wav", "pcm_s16le", {"layout": "7.1"}),
        ("a.flac", "flac", {"layout": "mono", "rate": 96_000}),
        ("a.mp3", "libmp3lame", {}),  # PyAV 19.2 reads MP3 at 44.1 kHz but cannot write it.
        ("a.m4a", "aac", {"rate": 44_100}),
        ("a.ogg", "libopus", {}),
        ("séance 1.opus", "libopus", {}),
        ("a.mp4", "aac", {"video": True}),
        ("a.mkv", "libopus", {"video": True}),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, codec, options):
    file = SoundFile(record(tmp_path / name, codec, **options))
    samples = read(file)
    assert len(samples) / RATE == pytest.approx(4, abs=0.1) == file.length_s
    assert np.abs(np.fft.rfft(samples[RATE : 2 * RATE])).argmax() == PITCH
    assert samples.std() == pytest.approx(0.21, abs=0.03)
    assert file.damage is None


def test_reading_resumes_at_the_exact_sample(tmp_path):
    path = record(tmp_path / "a.mp3", "libmp3lame")
    assert np.array_equal(read(SoundFile(path), 1.5), read(SoundFile(path))[int(1.5 * RATE) :])


@pytest.mark.parametrize(("name", "codec"), [("a.flac", "flac"), ("a.wav", "pcm_s16le"), ("a.mp3", "libmp3lame")])
def test_a_file_cut_short_gives_what_is_there_and_says_where_it_stopped(tmp_path, name, codec):
    path = record(tmp_path / name, codec, seconds=20)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    file = SoundFile(path)
    assert len(read(file)) / RATE == pytest.approx(10, abs=0.5)
    assert "stopped at 0:00:10" in file.damage


def test_damage_in_the_middle_is_stepped_over(tmp_path):
    path = record(tmp_path / "a.m4a", "aac", seconds=20)
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 2000] = b"\xff" * 2000
    path.write_bytes(data)
    file = SoundFile(path)
    assert len(read(file)) / RATE > 19
    assert "damaged at 0:00:1" in file.damage


def test_files_with_no_sound_are_refused_at_once(tmp_path):
    (tmp_path / "a.wav").write_bytes(b"not sound")
    for path, complaint in [
        (tmp_path / "a.wav", "not a recording"),
        (tmp_path / "gone.wav", "No such file"),
        (record(tmp_path / "a.mp4", None, video=True), "no sound"),
    ]:
        with pytest.raises(CompanionError, match=complaint):
            SoundFile(path)


def test_a_long_recording_is_never_held_whole(tmp_path, ears):
    path = write_wav(tmp_path / "long.wav", silence(240))
    ears.load()
    done = []
    tracemalloc.start()
    lines = list(ears.transcribe(path, progress=lambda *seconds: done.append(seconds)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert lines == []
    assert peak < path.stat().st_size / 4
    assert len(done) > 1
    assert done[-1] == pytest.approx((240, 240), abs=0.1)


def test_a_title_in_an_old_windows_encoding_is_no_obstacle(tmp_path):
    path = write_wav(tmp_path / "titled.wav", np.zeros(RATE, np.float32))
    wav, title = path.read_bytes(), "Séance\0\0".encode("cp1252")
    info = b"INFOINAM" + len(title).to_bytes(4, "little") + title
    body = wav[8:36] + b"LIST" + len(info).to_bytes(4, "little") + info + wav[36:]
    path.write_bytes(b"RIFF" + len(body).to_bytes(4, "little") + body)
    assert sum(map(len, SoundFile(path).blocks())) == RATE
