"""The TV on the console's own display, judged from screenshots, which are kept in `PICTURES`."""

import json
import re
import shutil
import time
from random import Random
from urllib.parse import urlsplit

from PIL import Image, ImageChops, ImageStat

from tests.daemon import eventually
from tests.qr import read_code
from tests.rigs.boot.card import card
from tests.rigs.boot.debian import PC
from tests.rigs.boot.guest import DATA, PATIENCE_S, Guest, TableByShell
from tests.rigs.boot.host import CACHE
from tests.rigs.boot.pins import PINS, RACES, events, playing, press, race, start_mission

PICTURES = CACHE / "screenshots"
UNIT = "table-companion-screen"
GROUP = f"/sys/fs/cgroup/system.slice/{UNIT}.service"
HD_READY = ("-device", "virtio-vga,xres=1280,yres=720")
FOUR_K = ("-device", "virtio-vga,xres=3840,yres=2160")
BIG = 0
GAME = ("six-million", "boxless")
SPINS = 3
GAMES = (0, 0, 930, 470)  # where the lobby shows them
GAMES_CONTRAST = 45  # in levels; an empty or loading page has far less
# Mean levels of a screenshot's pixels, or of their change, out of 255.
BRIGHTEST = 128  # the TV's own pages are dark, and a browser's empty and error pages are white
ANOTHER_PAGE = 10
A_MOVE = 0.3
MIB = 2**20


def kiosk(seed):
    random = Random(seed)
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()
    with Guest(card(PC, screen=True), *HD_READY) as guest:
        guest.boot().sh("systemctl start table-companion")
        yield from _lobby(guest)
        yield from _game(guest, random)
        yield from _races(guest, random)
        yield from _limits(guest)
        yield from _rights(guest)
        yield from _mishaps(guest)
        yield from _power_cut(guest)


def _lobby(guest):
    def shows_no_code():
        time.sleep(3)
        picture = _screenshot(guest, "lobby-with-no-network")
        assert _level(picture) < BRIGHTEST, "the screen is white"
        contrast = ImageStat.Stat(picture.crop(GAMES).convert("L")).stddev[0]
        return contrast > GAMES_CONTRAST and not read_code(picture) and picture

    offline = eventually(shows_no_code, timeout_s=PATIENCE_S)
    table = guest.table()
    link = urlsplit(_wait_for_code(guest, f"http://10.0.2.15:8080/?key={table.key}", "lobby"))
    assert _change(offline.crop(GAMES), _screenshot(guest).crop(GAMES)) < ANOTHER_PAGE
    joined = table.request("GET", f"{link.path}?{link.query}", key=False)
    cookie = {"Cookie": joined.getheader("Set-Cookie").partition(";")[0]}
    assert table.request("GET", "/api/state", headers=cookie, key=False).status == 200
    assert table.key not in guest.sh("cat /proc/[0-9]*/cmdline", status=None)
    yield "the lobby is shown at boot, and its QR code follows a late network and joins"


def _game(guest, random):
    guest.sh("ip link set eth0 down")
    table = TableByShell(guest)
    lobby = _screenshot(guest)
    _start_by_buttons(guest, table, random)
    guest.sh("sleep 5")
    shown = _screenshot(guest, "game")
    assert _change(lobby, shown) > ANOTHER_PAGE
    assert _change(shown, _screenshot(guest)) < A_MOVE
    for spin in range(1, SPINS + 1):
        _tap(guest, BIG, random)
        guest.sh("sleep 6")
        assert len(events(table.state(), "spun")) == spin
        before, shown = shown, _screenshot(guest, f"spin-{spin}")
        assert _change(before, shown) > A_MOVE
    yield "with no network, a game is started and played by the buttons, and the screen follows"


def _races(guest, random):
    table = guest.table()
    start_mission(guest, table)
    errors_ms, pictures = [], set()
    for _ in range(RACES):
        errors_ms.append(race(guest, table, random))
        pictures.add(_screenshot(guest, "race").tobytes())
    assert len(pictures) > RACES / 2
    assert _fact(guest, "NRestarts") == guest.service("NRestarts") == "0"
    yield f"{RACES} of {RACES} races are right while it draws, to {max(errors_ms):.2f} ms"


def _limits(guest):
    """Asked of the kernel and the X server, and not of the unit's file."""
    assert int(guest.sh(f"cat {GROUP}/memory.max")) == 512 * MIB
    assert _counts(guest, "memory.events")["oom"] == 0
    memory = _counts(guest, "memory.stat")
    niceness = guest.sh(f"ps -o nice= --user {UNIT}").split()
    assert min(map(int, niceness)) > 0, niceness
    held_mib = (memory["anon"] + memory["shmem"]) // MIB
    yield f"it has a low priority, and holds {held_mib} MiB beside what it can read again"

    written = guest.sh(f"for pid in $(cat {GROUP}/cgroup.procs); do cat /proc/$pid/io; done", None)
    assert set(re.findall(r"^write_bytes: (\d+)", written, re.MULTILINE)) == {"0"}, written
    assert guest.sh(f"find / -xdev -user {UNIT}") == ""
    assert guest.sh(f"journalctl --quiet _SYSTEMD_UNIT={UNIT}.service") == ""
    yield "it has written nothing to the card or the journal"

    x_settings = guest.sh("nsenter --mount --target $(pgrep Xorg) xset -display :7 q")
    assert "timeout:  0 " in x_settings, x_settings
    assert "DPMS is Enabled" not in x_settings, x_settings
    # A screenshot leaves out the cursor, which has a plane of its own.
    planes = guest.sh("cat /sys/kernel/debug/dri/0/state")
    assert planes.count("allocated by") == 1, planes
    yield "it has no screen saver, power saving or cursor"


def _rights(guest):
    def is_owner(host):
        headers = f"-H 'Host: {host}:8080' -H \"Authorization: Bearer $(cat {DATA}/key)\""
        address = "http://127.0.0.1:8080/api/owner/consent/restore?ticket=t"
        return json.loads(guest.sh(f"curl -sSf -X POST {headers} {address}"))["granted"]

    guest.table().must({"type": "start", "game": "dice", "players": ["Ana", "Bo"]})
    browser = guest.sh(f"pgrep --list-full --uid {UNIT} chromium")
    (only_name,) = set(re.findall(r"MAP (\S+) 127.0.0.1, MAP \* ~NOTFOUND", browser))
    assert is_owner("localhost")
    assert not is_owner(only_name)
    assert "denied" in guest.sh(f"runuser --user {UNIT} -- ls {DATA}", status=2)
    yield "the one name that its browser can open has no owner's rights"


def _mishaps(guest):
    table = guest.table()
    for name, signal in (("killed", "KILL"), ("frozen", "STOP")):
        _until_restarted(guest, f"pkill -{signal} --uid {UNIT} chromium")
        _wait_for_code(guest, table.key, f"after-{name}")
        yield f"a {name} browser comes back"

    assert table.request("POST", "/api/key", {}).status == 200
    table = guest.table()
    _wait_for_code(guest, table.key, "new-key")
    yield "a replaced key is on the screen"

    guest.sh(f"systemctl stop {UNIT}")
    for _blink in range(10):
        guest.sh("sleep 0.1")
        assert _screenshot(guest, "stopped").getbbox() is None
    yield "between two starts the screen is black"

    _plug(guest, "off")
    guest.sh(f"systemctl start {UNIT}")
    guest.until("pgrep Xorg")
    guest.sh(f"sleep 15; ! pgrep --uid {UNIT} chromium")
    _plug(guest, "detect")
    _wait_for_code(guest, table.key, "plugged-late")
    browser = guest.sh(f"pgrep --oldest --uid {UNIT} chromium")
    for status in ("off", "detect"):
        _plug(guest, status)
        guest.sh("sleep 5")
    _wait_for_code(guest, table.key, "plugged-again")
    assert guest.sh(f"pgrep --oldest --uid {UNIT} chromium") == browser
    yield "a screen may come late, and keeps its page when it goes and returns"


def _power_cut(guest):
    guest.cut_power()
    guest.devices = FOUR_K
    table = guest.boot(sounds_ready=False).table()
    _wait_for_code(guest, table.key, "after-power-cut")
    assert _screenshot(guest).size == (1920, 1080)
    assert table.state()["game"]["players"] == ["Ana", "Bo"]
    assert _fact(guest, "NRestarts") == "0"
    yield "after a power cut the game is back, and a 4K screen shows it at 1080p"


def _fact(guest, name):
    return guest.sh(f"systemctl show --value --property {name} {UNIT}").strip()


def _counts(guest, file):
    lines = guest.sh(f"cat {GROUP}/{file}").splitlines()
    return {name: int(count) for name, count in map(str.split, lines)}


def _until_restarted(guest, command):
    before = _fact(guest, "NRestarts")
    guest.sh(command)
    guest.until(f"[ $(systemctl show --value --property NRestarts {UNIT}) != {before} ]")


def _plug(guest, status):
    """The kernel pretends that the cable is in or out, and announces it as a driver would."""
    guest.sh(f"echo {status} >/sys/class/drm/card0-Virtual-1/status")
    guest.sh("echo change >/sys/class/drm/card0/uevent")


def _screenshot(guest, name="latest"):
    guest.monitor("screendump", filename="screen.ppm")
    with Image.open(guest.folder / "screen.ppm") as picture:
        picture.save(PICTURES / f"{name}.png", compress_level=1)
        return picture.convert("RGB")


def _level(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


def _change(before, after):
    return _level(ImageChops.difference(before, after))


def _wait_for_code(guest, part, name):
    """The text of the QR code, once it has this part."""
    restarts = int(_fact(guest, "NRestarts"))

    def look():
        time.sleep(3)
        assert int(_fact(guest, "NRestarts")) <= restarts + 1, "the kiosk keeps failing"
        picture = _screenshot(guest, name)
        assert _level(picture) < BRIGHTEST, f"{name}.png is white"
        # During a game the code is small, so the picture is enlarged, as by a nearer camera.
        code = read_code(picture.resize((2560, 1440)))
        return part in code and code

    return eventually(look, timeout_s=PATIENCE_S)


def _tap(guest, button, random):
    guest.sh(playing(press(PINS.button_pins[button], 0, 2, random)) + "; sleep 1")


def _start_by_buttons(guest, table, random):
    def step():
        _tap(guest, 1, random)
        choosing = table.state()["lobby"]["choosing"] or {}
        return (choosing.get("choice"), choosing.get("mode")) == GAME

    eventually(step, timeout_s=PATIENCE_S)
    for button in (BIG, 1, 2, BIG):
        _tap(guest, button, random)
    assert table.state()["game"]["name"] == GAME[0]
