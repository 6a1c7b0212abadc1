import re
from pathlib import Path

from companion.messages import LANGUAGES, PLACEHOLDER, catalogue, word
from hardware.health import Health

SOURCE = [*Path("companion").rglob("*.py"), *Path("web").rglob("*.py")]


def test_every_message_is_in_every_language_with_the_same_fields():
    english, french = (catalogue()[language] for language in LANGUAGES)
    assert set(english) ^ set(french) == set()
    for key in english:
        fields = [{found[0] for found in PLACEHOLDER.findall(m[key])} for m in (english, french)]
        assert fields[0] == fields[1], key
        is_left_out = key.endswith(".no_buttons") and english[key] == french[key] == ""
        assert is_left_out or (english[key].strip() and french[key].strip()), key


def test_no_french_word_before_a_name_would_have_to_be_elided():
    """A message cannot know whether the name will start with a vowel."""
    before_a_name = re.compile(r"\b(de|que|le|la) \{(name|title|into|\w+:name)\}", re.IGNORECASE)
    assert [key for key, text in catalogue()["fr"].items() if before_a_name.search(text)] == []


def test_every_message_that_the_source_names_exists():
    naming = re.compile(r'\b(?:Refused|Impossible|Text|Denied)\(\s*(?:\d+, )?"([^"]+)"')
    named = {key for path in SOURCE for key in naming.findall(path.read_text())}
    assert len(named) > 50
    assert named - set(catalogue()["en"]) == set()


def test_every_cause_that_a_driver_gives_has_a_message_and_every_such_message_a_driver():
    sources = "".join(path.read_text() for path in [*SOURCE, *Path("hardware").rglob("*.py")])
    given = re.findall(r'(?:Health\.of\(\s*"\w+", |NoCard\(|NotSaved\()"([\w.]+)"', sources)
    known = {key.removeprefix("health.") for key in catalogue()["en"] if key.startswith("health.")}
    assert len(given) > 20
    assert set(given) - known == set()
    unused = {cause for cause in known if f'"{cause}"' not in sources}
    assert {cause.partition(".")[0] for cause in unused} == {
        "buttons"
    }  # put together in devices.py


def test_a_health_is_english_for_the_log_and_either_language_for_the_panel():
    health = Health.of("faulty", "ring.busy", port="/dev/{tty}\udcff")
    assert health.detail == "another program is using /dev/{tty}?; stop it"
    (remark,) = health.remarks
    assert word("en", remark.key, remark.fields) == health.detail
    assert word("fr", remark.key, remark.fields).startswith(
        "un autre programme utilise /dev/{tty}?"
    )


def test_names_lists_and_plurals_follow_the_language():
    winners = {"winners": [1, 2, 3]}
    players = ["{winners}", "", "Cy"]
    assert word("en", "event.over_shared", winners, players).startswith(
        "{winners}, Player 2 and Cy"
    )
    assert word("fr", "event.over_shared", winners, players).startswith("{winners}, Joueur 2 et Cy")
    counts = [word(language, "table_menu.seated", {"count": 0}) for language in LANGUAGES]
    assert counts == ["0 players", "0 joueur"]
