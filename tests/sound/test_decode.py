"""Files as rippers, recorders and editors write them, through the real decoder."""

import errno
import io
import os
import struct

import av
import numpy as np
import pytest

from companion.messages import LANGUAGES, catalogue, word
from companion.settings import Sound
from companion.sound.catalogue import BEDS, EFFECTS, ENDLESS, takes_of
from companion.sound.decode import work
from companion.sound.decoder import Decoder, Extract
from companion.sound.faults import Fault
from companion.sound.own_scan import OwnScan
from companion.sound.uploads import Uploads
from companion.sound.wav import read_wav
from companion.sound.worker import Worker, WorkFailed
from tests.sound.measures import RATE, margins_db, pitch_hz

HZ = 700


def tone(length_s=1.0, rate=48000, peak=0.9):
    return peak * np.sin(2 * np.pi * HZ * np.arange(round(length_s * rate)) / rate)


def encoded(container="wav", codec="pcm_s16le", samples=None, rate=48000, layout="mono", **tags):
    samples = tone(rate=rate) if samples is None else samples
    planes = np.tile(samples.astype(np.float32), (av.AudioLayout(layout).nb_channels, 1))
    frame = av.AudioFrame.from_ndarray(planes, "fltp", layout)
    frame.rate = rate
    file = io.BytesIO()
    with av.open(file, "w", container) as output:
        stream = output.add_stream(codec, rate, layout=layout, bit_rate=64000)
        output.metadata.update(tags)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def id3(size):
    """A tag whose cover art is this large."""
    picture = b"\0image/jpeg\0\3\0" + b"\xff\xe0" * (size // 2)
    frame = b"APIC" + struct.pack(">IH", len(picture), 0) + picture
    return b"ID3\3\0\0" + bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0)) + frame


def latin_1_tags(content):
    """The title that `encoded` wrote, as an older ripper would have spelt it."""
    assert b"Ete a Noel" in content
    return content.replace(b"Ete a Noel", "Été à Noël".encode("latin-1"))


def with_lengths(wav, length):
    data = wav.index(b"data") + 4
    return wav[:4] + length + wav[8:data] + length + wav[data + 4 :]


def with_chunks(wav):
    chunks = b"bext\3\0\0\0abc\0" + b"LIST\x10\0\0\0INFOINAM\4\0\0\0\xe9t\xe9\0"
    body = wav[8:12] + chunks + wav[12:] + b"id3 \4\0\0\0\xff\xff\xff\x7f"
    return b"RIFF" + struct.pack("<I", len(body)) + body


def mp3(**options):
    return encoded("mp3", "libmp3lame", **options)


ONE_SECOND = {
    "48 kHz.wav": encoded,
    "96 kHz, 24 bits.wav": lambda: encoded(codec="pcm_s24le", rate=96000, layout="stereo"),
    "8 kHz, 8 bits.wav": lambda: encoded(codec="pcm_u8", rate=8000),
    "float, 5.1.wav": lambda: encoded(codec="pcm_f32le", layout="5.1"),
    "IMA ADPCM.wav": lambda: encoded(codec="adpcm_ima_wav"),
    "from a pipe.wav": lambda: with_lengths(encoded(), b"\xff" * 4),
    "never closed.wav": lambda: with_lengths(encoded(), bytes(4)),
    "odd chunks.wav": lambda: with_chunks(encoded()),
    "Latin-1 tags.wav": lambda: latin_1_tags(encoded(title="Ete a Noel")),
    "Latin-1 tags.flac": lambda: latin_1_tags(encoded("flac", "flac", title="Ete a Noel")),
    "Latin-1 ID3v1.mp3": lambda: mp3() + "TAGÉté à Noël".encode("latin-1").ljust(128, b"\0"),
    "Latin-1 ID3v2.mp3": lambda: latin_1_tags(mp3(title="Ete a Noel")),
    "cut short.wav": lambda: encoded(samples=tone(2))[:96079],
    "an MP3.wav": mp3,
    "cover art.mp3": lambda: id3(5 << 20) + mp3(),
    "two joined.mp3": lambda: mp3(samples=tone(0.45)) + mp3(samples=tone(0.45, 32000), rate=32000),
    "tagged.flac": lambda: id3(1000) + encoded("flac", "flac"),
    "opus.ogg": lambda: encoded("ogg", "libopus"),
    "voice memo.m4a": lambda: encoded("ipod", "aac"),
    "lossless.m4a": lambda: encoded("ipod", "alac"),
    "browser.webm": lambda: encoded("webm", "libopus"),
    "mac.aiff": lambda: encoded("aiff", "pcm_s16be"),
    "mac.caf": lambda: encoded("caf", "pcm_s16be"),
    "windows.wma": lambda: encoded("asf", "wmav2"),
}
NO_SOUND = {
    "empty.wav": lambda: b"",
    "header only.wav": lambda: encoded()[:78],
    "big-endian.wav": lambda: struct.pack(
        ">4sI8sIHHIIHH4sI8000x",
        *(b"RIFX", 8036, b"WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16, b"data", 8000),
    ),
    "page.mp3": lambda: b"<html>Not found</html>",
    "Track01.cda": lambda: b"RIFF$\0\0\0CDDAfmt " + bytes(28),
    "playlist.wav": lambda: b"ffconcat version 1.0\nfile 'plain.wav'\n",
}
NOISE = np.random.default_rng(1).normal(0, 1, 3 * 48000)
HISS = 0.001 * NOISE[:48000]
OTHERS = {
    "plain.wav": ("win", encoded),
    "loud.wav": ("day", lambda: encoded(samples=tone(3, peak=0.89))),
    "faint.m4a": ("scream", lambda: encoded("ipod", "aac", np.r_[HISS, tone(peak=0.05), HISS])),
    "song.wav": ("win", lambda: encoded(samples=tone(16, 8000), rate=8000)),
    "silence.wav": ("tick", lambda: encoded(samples=0 * tone())),
    "late.wav": ("recording", lambda: encoded(samples=np.r_[0 * tone(), tone()])),
}


@pytest.fixture(scope="module")
def decoded(tmp_path_factory):
    """Each file's samples, or its fault, from one run of the worker."""
    folder = tmp_path_factory.mktemp("decode")
    decoder = Decoder(lambda: folder / "cache")
    files = {name: ("win", make) for name, make in (ONE_SECOND | NO_SOUND).items()} | OTHERS
    for name, (_, make) in files.items():
        (folder / name).write_bytes(make())
    jobs = [decoder.job_for(folder / name, sound) for name, (sound, _) in files.items()]
    outcomes = [fault or read_wav(job.target) for job, fault in decoder.run(jobs)]
    return dict(zip(files, outcomes, strict=True))


@pytest.mark.parametrize("name", ONE_SECOND)
def test_any_format_gives_the_same_sound_at_our_loudness(decoded, name):
    samples = decoded[name]
    assert len(samples) / RATE == pytest.approx(1, abs=0.1)
    assert pitch_hz(samples[RATE // 20 : RATE // 3]) == pytest.approx(HZ, abs=3)
    assert pitch_hz(samples[-RATE // 3 :]) == pytest.approx(HZ, abs=3)
    assert samples[RATE // 20 : RATE // 3].std() == pytest.approx(0.1, rel=0.12)


@pytest.mark.parametrize("name", NO_SOUND)
def test_what_is_no_sound_is_named(decoded, name):
    assert f"{name} holds no sound" in str(decoded[name])


def test_the_limit_of_an_effect_is_in_seconds(decoded):
    assert "song.wav lasts over 15 seconds" in str(decoded["song.wav"])


def test_a_loud_background_is_kept_under_the_screams(decoded, sound):
    screams = map(sound, takes_of("scream"))
    assert min(margins_db(screams, [decoded["loud.wav"]], "large")) >= 10


def test_a_faint_scream_from_a_phone_starts_at_once_and_stands_above_the_jungle(decoded, sound):
    scream = decoded["faint.m4a"]
    assert np.abs(scream[: RATE // 40]).max() > 0.2
    assert min(margins_db([scream], map(sound, ENDLESS), "large")) >= 10
    assert np.abs(scream).max() <= 0.471


def test_a_silent_file_turns_a_sound_off(decoded):
    assert not decoded["silence.wav"].any()


def test_a_recording_keeps_its_times(decoded):
    assert np.flatnonzero(np.abs(decoded["late.wav"]) > 0.05)[0] == pytest.approx(RATE, abs=20)


def test_files_are_decoded_once_and_effects_are_limited_in_all(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.sound.own_scan.ALL_EFFECTS_S", 1.5)
    for name in ("bad.wav", "good.wav", "night.wav"):
        (tmp_path / name).write_bytes(encoded())

    def take_stock():
        decoder = Decoder(lambda: tmp_path / "cache")
        scan = OwnScan(Sound(folder=str(tmp_path)), tmp_path, decoder)
        return len(list(scan.decode())), scan.usable()

    assert take_stock()[0] > 0
    decodes, stock = take_stock()
    assert (decodes, list(stock.takes)) == (0, ["bad", "night"])
    assert "good.wav, your sounds would last over 1.5 seconds in all" in str(stock.faults[0])


def test_a_file_that_crashes_the_decoder_costs_no_other(tmp_path, monkeypatch):
    def crash_on_bad(worker, jobs):
        for job in jobs:
            if job.source.name == "bad":
                raise WorkFailed("Segmentation fault")
            yield None

    monkeypatch.setattr(Worker, "run", crash_on_bad)
    decoder = Decoder(lambda: tmp_path)
    jobs = []
    for name in ("one", "bad", "other"):
        (tmp_path / name).write_text(name)
        jobs.append(decoder.job_for(tmp_path / name, "win"))
    assert [bool(fault) for _, fault in decoder.run(jobs)] == [False, True, False]


def test_a_bug_in_the_decoder_is_logged_and_not_blamed_on_a_path(tmp_path, monkeypatch, caplog):
    (tmp_path / "sitecustomize.py").write_text("import av; av.open = lambda file: None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "win.wav").write_bytes(encoded())
    decoder = Decoder(lambda: tmp_path / "cache")
    ((_, fault),) = decoder.run([decoder.job_for(tmp_path / "win.wav", "win")])
    assert fault.text.key == "sounds.fault.not_sound"
    assert "unexpected keyword argument" in caplog.text


def test_what_has_not_been_used_for_a_day_leaves_the_cache(tmp_path):
    for name in ("used", "old", "another table's"):
        (tmp_path / name).touch()
    for name in ("used", "old"):
        os.utime(tmp_path / name, (1e9, 1e9))
    Decoder(lambda: tmp_path).tidy([tmp_path / "used"])
    assert {file.name for file in tmp_path.iterdir()} == {"used", "another table's"}


@pytest.fixture
def uploads(tmp_path):
    uploads = Uploads(tmp_path / "data", Decoder(lambda: tmp_path / "cache"), lambda: None)

    def send(sound, content):
        return uploads.add(sound, io.BytesIO(content), "../Zoé.m4a")

    uploads.send = send
    return uploads


def test_uploads_are_kept_as_they_came_listed_and_removed(uploads, tmp_path):
    memo = encoded("ipod", "aac")
    assert [uploads.send("scream", memo).take for _ in range(2)] == ["scream-1", "scream-2"]
    assert (tmp_path / "data/sounds/scream-2.audio").read_bytes() == memo
    for take in ("scream-1", "scream-1", "../../sent"):
        uploads.remove(take)
    (left,) = uploads.all()
    assert (left.sound, left.take, round(left.length_s)) == ("scream", "scream-2", 1)
    assert pitch_hz(read_wav(left.wav)) == pytest.approx(HZ, abs=3)
    assert not list(tmp_path.glob("cache/*.sent"))


def test_a_refused_upload_says_why_in_both_languages_and_changes_nothing(uploads, tmp_path):
    kept = uploads.send("day", encoded())
    for number in range(1, 10):
        (tmp_path / f"data/sounds/win-{number}.audio").write_bytes(encoded())
    before = set((tmp_path / "data/sounds").iterdir())
    for sound, content, cause in (
        ("day", b"<html>", "not_sound"),
        ("day", encoded(samples=0 * tone()), "silent"),
        ("../key", b"", "unknown_sound"),
        ("win", b"", "too_many_takes"),
    ):
        with pytest.raises(Fault) as refusal:
            uploads.send(sound, content)
        assert refusal.value.text.key == f"sounds.fault.{cause}"
        for language in LANGUAGES:
            assert "Zoé.m4a" in word(language, refusal.value.text.key, refusal.value.text.fields)
    assert set((tmp_path / "data/sounds").iterdir()) == before
    assert uploads.all()[0] == kept


def test_every_sound_has_a_name_for_the_panel():
    assert {f"sounds.name.{sound}" for sound in (*EFFECTS, *BEDS)} <= catalogue()["fr"].keys()


def test_a_long_track_reaches_the_disk_a_mebibyte_at_a_time(tmp_path, monkeypatch):
    track, decoder, sizes_mib = encoded(samples=tone(40)), Decoder(lambda: tmp_path), []
    monkeypatch.setattr(os, "fsync", lambda file: sizes_mib.append(os.fstat(file).st_size >> 20))
    with decoder.received(io.BytesIO(track)) as received:
        assert received.read_bytes() == track
        assert sizes_mib == [1, 2, 3]
        sizes_mib.clear()
        assert list(work([decoder.job_for(received, "day")])) == [None]
    assert sizes_mib[:3] == [1, 2, 3]


def test_a_disk_that_fills_during_a_long_track_is_not_blamed_on_the_track(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left")

    noise = np.random.default_rng(1).uniform(-0.5, 0.5, 48000 * 20)
    (source := tmp_path / "long.wav").write_bytes(encoded(samples=noise, layout="stereo"))
    monkeypatch.setattr(os, "fsync", fail)
    (fault,) = work([Extract(tmp_path / "kept", source, "bed")])
    assert (fault.cause, fault.text.fields["why"]) == ("not_stored", "No space left")
    assert list(tmp_path.iterdir()) == [source]
