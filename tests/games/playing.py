"""Playing a game's rules in tests, with the checks that every game must pass at every step."""

from random import Random

import msgspec

from companion.games.actions import End
from companion.games.display import Lights
from companion.games.play import begin, copy, pending, play, tick
from companion.messages import LANGUAGES, event_key, word
from companion.sound.catalogue import BEDS, EFFECTS, RECORDING
from companion.stage.frame import frame_of, of_station


class Sitting:
    """A game, its clock and its events so far."""

    def __init__(self, rules, players=("Ana", "Bo"), *, seed="test", bots=(), **options):
        self.game, self.events = begin(rules, players, seed=seed, options=options, bots=bots)
        self.now_s = 0.0
        self._check(self.events)

    def play(self, action, *, at_s=None, source="button"):
        """Make a move, and return its events."""
        return self._step(*play(self.game, action, self.now_s, at_s=at_s, source=source))

    def wait(self, seconds):
        """Let time pass, and return the events of the deadlines that fell."""
        until_s = self.now_s + seconds
        events = []
        while (deadline_s := pending(self.game).deadline_s()) is not None and deadline_s <= until_s:
            events += self.tick()
        self.now_s = until_s
        return events

    def tick(self):
        """Jump to the next deadline, and return its events."""
        self.now_s = max(self.now_s, self.game.deadline_s())
        return self._step(*tick(self.game, self.now_s))

    def last(self, kind):
        """The fields of the latest event of that type."""
        return next(event.fields for event in reversed(self.events) if event.type == kind)

    def _step(self, game, events):
        self.game = game
        self.events += events
        self._check(events)
        return events

    def _check(self, events):
        game = self.game
        seats = {f"seat-{seat}": of_station(seat) for seat in game.seats}
        texts = [(event_key("event", game.NAME, event), event) for event in events]
        for key, event in texts:
            assert key, f"no message shows {event}"
            assert not {"n", "t", "type"} & set(event.fields)
            assert game.sound(event) in (None, *EFFECTS, *seats), f"{event} names no sound"
            spoken = event_key("say", game.NAME, event)
            for language in LANGUAGES:
                assert word(language, key, event.fields, game.players)
                assert not spoken or word(language, spoken, event.fields, game.players)
        assert game.bed() is None or game.bed().name in (*BEDS, RECORDING)
        lights = game.lights(self.now_s)
        for colours in (lights.lit, lights.glow):
            shown = {place: seats.get(name, name) for place, name in colours.items()}
            frame_of(Lights(shown))  # fails on an unknown colour or place
        if prompt := pending(game).prompt():
            for language in LANGUAGES:
                assert word(language, prompt.key, prompt.fields, game.players)


def play_at_random(sitting, seed, *, steps, invariant=lambda game: None, free_form=lambda *_: []):
    """Random legal moves. `free_form(game, luck)` adds those that `actions()` cannot list."""
    luck = Random(seed)
    for step in range(steps):
        game = sitting.game
        invariant(game)
        assert copy(game) == game
        msgspec.json.encode(game.view())
        if step % 5 == 0:
            _check_that_luck_is_secret(game, sitting.now_s)
        if game.over:
            return
        listed = game.actions()
        before = copy(game)
        for action in luck.sample(listed, min(len(listed), 8)):
            play(game, action, sitting.now_s)
        assert game == before
        moves = [*listed, *free_form(game, luck)]
        if luck.random() > 0.005:
            moves = [move for move in moves if not isinstance(move, End)] or moves
        has_deadline = game.deadline_s() is not None
        assert listed or has_deadline
        if has_deadline and (moves in ([], [End()]) or luck.random() < 0.5):
            sitting.tick()
        else:
            sitting.play(luck.choice(moves))


def _check_that_luck_is_secret(game, now_s):
    """With other rolls and shuffles to come, everything shown is the same."""
    luckier = copy(game)
    luckier.chance.seed += "/another"
    shown = [
        (one.view(), pending(one).actions(), pending(one).prompt(), one.lights(now_s))
        for one in (game, luckier)
    ]
    assert shown[0] == shown[1]
