import io
import wave

import pytest

from hardware.voice import Voice
from tests.programs import require


def speak(text, language="en"):
    healths = []
    voice = Voice(healths.append)
    speech = voice.speak(text, language)
    return speech, healths[-1]


def length_s(text):
    require("espeak-ng")
    with wave.open(io.BytesIO(speak(text)[0])) as file:
        return file.getnframes() / file.getframerate()


@pytest.mark.parametrize("name", ["-h", "--stdout", "Zoë", "李明", "$(true)", "<audio src='x'/>"])
def test_any_name_is_spoken_as_words(name):
    assert length_s(f"{name} wins") > length_s("wins")


def test_markup_and_phonemes_are_not_obeyed():
    assert length_s("<break time='30s'/> wins") < 10
    assert speak("[[h@loU]] wins") == speak("h@loU   wins")


def test_a_name_with_nothing_to_say_is_no_fault():
    require("espeak-ng")
    assert {speak(name)[1].state for name in ("", ".", "[]", "\u200b")} == {"ok"}


def test_french_has_its_own_voice():
    require("espeak-ng")
    assert speak("six", "fr")[0] != speak("six", "en")[0]


def test_an_espeak_that_fails_is_reported(tmp_path, monkeypatch):
    (tmp_path / "espeak-ng").write_text("#!/bin/sh\nexit 7\n")
    (tmp_path / "espeak-ng").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    speech, health = speak("Hello")
    assert speech is None
    assert health.state == "faulty"
    assert "status 7" in health.detail
