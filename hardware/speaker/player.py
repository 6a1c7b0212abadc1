"""The process that owns the mixer. It obeys orders until its input closes or the card fails.

It writes a pulse for as long as the card takes sound, and without one it is replaced.
"""

import io
import os
import select
import sys
import time
import wave
from collections import deque
from pathlib import Path

import msgspec

from hardware.child import PULSE_S
from hardware.sdl import pygame
from hardware.speaker import protocol
from hardware.speaker.beds import Music, Reel, check_bed, start_bed
from hardware.speaker.card import NoCard, card_has_gone, open_card
from hardware.voice import Voice

RETRY_S = 2.0
ON_TIME_S = 0.05  # a bed this late still starts from its first beat
EFFECT_CHANNELS = 12
LONGEST_EFFECT_S = 15
ALL_EFFECTS_S = 240  # 20 MiB
SPEECH_GAIN = 0.45  # espeak-ng uses the full scale; this leaves room for a bed and an effect

_ORDERS = 0  # standard input
_BAD_FILE = (RuntimeError, OSError, EOFError, wave.Error)  # pygame.error is a RuntimeError


class Player:
    def __init__(self, reports: int) -> None:
        self._reports = reports
        self._voice = Voice(lambda health: self._report(protocol.VoiceHealth(health)))
        self._unread = b""
        self._effects: dict[str, pygame.mixer.Sound] = {}
        self._beds: dict[str, Path] = {}
        self._bed: Reel | Music | None = None
        self._bed_path = Path()
        self._gain = 1.0

    def run(self, device: str | None) -> int:
        """Returns the exit status."""
        if not self._wait_for_card(device):
            return 0
        self._deal_channels()
        self._report(protocol.Opened())
        watch_at_s = 0.0
        while True:
            if time.monotonic() >= watch_at_s:
                if card_has_gone():
                    return protocol.DEVICE_GONE
                self._take_pulse()
                watch_at_s = time.monotonic() + PULSE_S
            self._feed_bed()
            bed_due_at_s = self._bed.due_at_s if isinstance(self._bed, Music) else None
            wait_s = min(watch_at_s, bed_due_at_s or watch_at_s) - time.monotonic()
            ready, _, _ = select.select([_ORDERS, *self._voice.pipes], [], [], max(wait_s, 0))
            if _ORDERS in ready:
                if not self._read_orders():
                    return 0
            elif ready and (speech := self._voice.read()):
                self._speak(speech)

    def close(self) -> None:
        self._voice.hush()

    def _report(self, report: protocol.Report) -> None:
        os.write(self._reports, protocol.encode(report))

    def _wait_for_card(self, device: str | None) -> bool:
        """False if the daemon has gone first."""
        while True:
            os.write(self._reports, b"\n")
            try:
                open_card(device)
            except NoCard as error:
                self._report(protocol.NoDevice(str(error)))
            else:
                return True
            if select.select([_ORDERS], [], [], RETRY_S)[0]:
                return False

    def _deal_channels(self) -> None:
        pygame.mixer.set_num_channels(4 + EFFECT_CHANNELS)
        channels = [pygame.mixer.Channel(number) for number in range(4 + EFFECT_CHANNELS)]
        self._pulse, self._speech = channels[:2]
        self._bed_channels = deque(channels[2:4])  # one fades out while the other starts
        self._effect_channels = deque(channels[4:])  # the least recently used is first
        self._silence = pygame.mixer.Sound(buffer=bytes(2))

    def _take_pulse(self) -> None:
        """A moment of silence ends only if the card is taking sound."""
        if not self._pulse.get_busy():
            os.write(self._reports, b"\n")
            self._pulse.play(self._silence)

    def _read_orders(self) -> bool:
        received = os.read(_ORDERS, 65536)
        *lines, self._unread = (self._unread + received).split(b"\n")
        for line in lines:
            self._obey(protocol.decode_order(line))
        return bool(received)

    def _obey(self, order: protocol.Order) -> None:
        match order:
            case protocol.Play(name):
                self._play(name)
            case protocol.Bed():
                self._switch_bed(order)
            case protocol.Load():
                self._load(order)
            case protocol.Say(text, language):
                self._speech.stop()
                self._voice.say(text, language)
            case protocol.Hush():
                self._speech.stop()
                self._voice.hush()
            case protocol.Volume(gain):
                self._gain = gain
                pygame.mixer.music.set_volume(gain)
                for channel in (self._speech, *self._bed_channels, *self._effect_channels):
                    channel.set_volume(gain)

    def _load(self, order: protocol.Load) -> None:
        path = Path(os.fsdecode(order.path))
        try:
            if order.streamed:
                check_bed(path)
                self._beds[order.name] = path
            else:
                self._effects.pop(order.name, None)
                self._effects[order.name] = self._decode_effect(path)
        except _BAD_FILE as error:
            self._refuse(path, error)

    def _decode_effect(self, path: Path) -> pygame.mixer.Sound:
        effect = pygame.mixer.Sound(path)
        if not 0 < effect.get_length() <= LONGEST_EFFECT_S:
            raise pygame.error(f"it is empty or lasts over {LONGEST_EFFECT_S} s")
        if sum(held.get_length() for held in (effect, *self._effects.values())) > ALL_EFFECTS_S:
            raise pygame.error(f"the effects last over {ALL_EFFECTS_S} s in all")
        return effect

    def _refuse(self, path: Path, error: Exception) -> None:
        self._report(protocol.Unplayable(os.fsencode(path), ascii(str(error))[1:-1]))

    def _play(self, name: str) -> None:
        if name not in self._effects:
            return
        channels = self._effect_channels
        channel = next((free for free in channels if not free.get_busy()), channels[0])
        channels.remove(channel)
        channels.append(channel)
        channel.play(self._effects[name])

    def _speak(self, speech: bytes) -> None:
        sound = pygame.mixer.Sound(file=io.BytesIO(speech))
        sound.set_volume(SPEECH_GAIN)
        self._speech.play(sound)

    def _switch_bed(self, order: protocol.Bed) -> None:
        self._stop_bed()
        if order.name not in self._beds:
            return
        late_s = time.monotonic() - order.asked_at_s
        offset_s = order.offset_s + (late_s if late_s > ON_TIME_S else 0)
        self._bed_path = self._beds[order.name]
        self._bed_channels.rotate()
        channel = self._bed_channels[0]
        channel.stop()  # it may still be fading, and would go back to the volume it faded from
        channel.set_volume(self._gain)
        try:
            self._bed = start_bed(self._bed_path, channel, offset_s, order.endless)
        except _BAD_FILE as error:
            self._refuse(self._bed_path, error)

    def _feed_bed(self) -> None:
        try:
            if self._bed is not None:
                self._bed.feed()
        except _BAD_FILE as error:
            self._stop_bed()
            self._refuse(self._bed_path, error)

    def _stop_bed(self) -> None:
        if self._bed is not None:
            self._bed.stop()
            self._bed = None


def main() -> None:
    reports = os.dup(1)
    os.dup2(2, 1)  # so that nothing a library prints is taken for a report
    try:
        player = Player(reports)
        status = player.run(msgspec.json.decode(sys.argv[1], type=str | None))
        player.close()
    except BrokenPipeError:  # the daemon has gone
        status = 0
    os._exit(status)  # an orderly exit would wait for the card


if __name__ == "__main__":
    main()
