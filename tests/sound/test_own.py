import os

import pytest

from companion.files import BadFile
from companion.settings import Sound
from companion.sound.own import check_own_sounds, find_own_sounds
from tests.sound.listening import write_steps


def folder_of(path, *names):
    for name in names:
        write_steps(path / name, [440], step_s=0.01)
    return Sound(folder=str(path))


def test_files_are_matched_to_sounds_as_people_name_them(tmp_path):
    names = ["DAY.WAV", "seat 2.wav", "Scream_01.wav", "scream (2).wav", "scream gentle.wav"]
    found = find_own_sounds(folder_of(tmp_path, *names))
    assert {sound: sorted(takes) for sound, takes in found.items()} == {
        "day": ["day"],
        "seat-2": ["seat-2"],
        "scream": ["scream-1", "scream-2"],
        "scream-gentle": ["scream-gentle"],
    }


def test_notes_hidden_files_and_the_recording_may_share_the_folder(tmp_path):
    folder_of(tmp_path, "Track 01.wav", "._tick.wav", "cues.txt", "Thumbs.db")
    settings = Sound(folder=str(tmp_path), recording=str(tmp_path / "Track 01.wav"))
    assert list(find_own_sounds(settings)) == ["recording"]


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        (["screem.wav"], "screem.wav: is not the name of a sound; name it scream,"),
        (["xyz.wav"], "name it one of ready, tick"),
        (["day-2.wav"], "name it day,"),
        (["win.m4a"], "win.m4a: is not in a supported format; convert it"),
        (["win.wav", "WIN.ogg"], "is the same sound as WIN.ogg"),
    ],
)
def test_a_file_that_would_never_play_is_named(tmp_path, names, complaint):
    with pytest.raises(BadFile, match=complaint):
        check_own_sounds(folder_of(tmp_path, *names))


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.mkdir(), "is not a file"),
        (os.mkfifo, "is not a file"),
        (lambda path: path.write_bytes(b""), "does not hold the sound"),
        (lambda path: path.write_text("<html>Not found</html>"), "does not hold the sound"),
    ],
)
def test_a_recording_that_is_no_recording_is_named(tmp_path, make, complaint):
    make(tmp_path / "cd.mp3")
    with pytest.raises(BadFile, match=f"cd.mp3: {complaint}"):
        check_own_sounds(Sound(recording=str(tmp_path / "cd.mp3")))


@pytest.mark.parametrize("name", ["absent", "nul\0"])
def test_a_missing_folder_names_its_setting(tmp_path, name):
    with pytest.raises(BadFile, match=r"correct sound\.folder"):
        check_own_sounds(Sound(folder=f"{tmp_path}/{name}"))


def test_a_whole_song_is_refused_as_an_effect(tmp_path):
    settings = folder_of(tmp_path, "win.wav")
    os.truncate(tmp_path / "win.wav", 5 << 20)
    with pytest.raises(BadFile, match="larger than 4 MiB"):
        check_own_sounds(settings)
