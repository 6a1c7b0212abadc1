"""Speech from espeak-ng, as WAV bytes for the mixer. The caller waits on `pipes`, then reads."""

import io
import os
import re
import shutil
import subprocess
import wave

from hardware.health import Health, OnHealth

PROGRAM = "espeak-ng"
WORDS_PER_MINUTE = 160
LONGEST_S = 40

_VOICES = {"en": "en-gb", "fr": "fr-fr"}
_MISSING = Health("missing", f"The table cannot speak. Run: sudo apt-get install {PROGRAM}")


class Voice:
    def __init__(self, on_health: OnHealth) -> None:
        self._on_health = on_health
        self._speaking: subprocess.Popen[bytes] | None = None
        self._heard = bytearray()
        on_health(Health("ok") if shutil.which(PROGRAM) else _MISSING)

    @property
    def pipes(self) -> list[int]:
        if self._speaking is None or self._speaking.stdout is None:
            return []
        return [self._speaking.stdout.fileno()]

    def say(self, text: str, language: str) -> None:
        """Start on this text, dropping any that is under way."""
        self.hush()
        # Between [[ and ]] espeak-ng reads phonemes, and after a control character, commands.
        words = re.sub(r"[\[\]\x00-\x1f]", " ", text).strip()
        if not words:
            return
        options = ["-v", _VOICES.get(language, _VOICES["en"]), "-s", str(WORDS_PER_MINUTE)]
        try:
            self._speaking = subprocess.Popen(
                [PROGRAM, *options, "-b", "1", "--stdout", "--", words.encode()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            self._on_health(_MISSING)

    def read(self) -> bytes | None:
        """Take what is waiting in the pipe. Returns the speech once it is whole."""
        if self._speaking is None:
            return None
        if received := os.read(self.pipes[0], 65536):
            self._heard += received
            return None
        status = self._speaking.wait()
        speech = _with_true_length(self._heard) if status == 0 else None
        self.hush()
        broken = Health("faulty", f"{PROGRAM} gave no speech (status {status}). Reinstall it.")
        self._on_health(Health("ok") if speech else broken)
        return speech

    def hush(self) -> None:
        if self._speaking is not None:
            with self._speaking:
                self._speaking.kill()
        self._speaking = None
        self._heard = bytearray()


def _with_true_length(piped: bytearray) -> bytes | None:
    """A WAV written to a pipe claims to be 2 GiB long."""
    speech = io.BytesIO()
    try:
        with wave.open(io.BytesIO(piped)) as reader, wave.open(speech, "wb") as writer:
            writer.setparams(reader.getparams())
            writer.writeframes(reader.readframes(LONGEST_S * reader.getframerate()))
    except (wave.Error, EOFError):
        return None
    return speech.getvalue()
