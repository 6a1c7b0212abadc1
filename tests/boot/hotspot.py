"""A cottage: the box, a router and a phone, on three of the kernel's simulated radios."""

import json
import shlex

from tests.boot.card import card
from tests.boot.debian import PC
from tests.boot.guest import Guest

ROUTER, PASSWORD = "Chez Zoé: 2", "-open; sesame"
FOLDER = "/run/table-companion-wifi"
RADIOS = """
mkdir -p /run/systemd/system-generators
ln -s /dev/null /run/systemd/system-generators/systemd-debug-generator  # which masks these services
systemctl daemon-reload
modprobe mac80211_hwsim radios=3
udevadm settle
for each in router:1 phone:2; do
  ip netns add ${each%:*}
  iw phy phy${each#*:} set netns name ${each%:*}
done
printf '[keyfile]\\nunmanaged-devices=interface-name:eth0\\n' >/etc/NetworkManager/conf.d/cable.conf
systemctl start wpa_supplicant NetworkManager avahi-daemon
"""
START_WIFI = """
sed -e 's|^ExecStart=.*|ExecStart=/opt/table-companion/bin/python /srv/inside/wifi_alone.py|' \\
  -e '/^Type=/d; /^Watchdog/d; /^\\(Runtime\\|Working\\)Directory=/s/$/-wifi/' \\
  /etc/systemd/system/table-companion.service >/run/systemd/system/wifi.service
systemctl daemon-reload
systemctl start wifi
"""
START_ROUTER = f"""
cat >/run/router.conf <<END
interface=wlan1
ssid={ROUTER}
channel=6
wpa=2
rsn_pairwise=CCMP
wpa_passphrase={PASSWORD}
END
ip -netns router address replace 192.168.7.1/24 dev wlan1
systemd-run --unit router ip netns exec router hostapd /run/router.conf
systemd-run --unit leases ip netns exec router dnsmasq --keep-in-foreground --port 0 \\
  --pid-file= --leasefile-ro --dhcp-range 192.168.7.50,192.168.7.99
"""
JOIN_WITH_A_PHONE = """
wpa_passphrase {name} {password} >/run/phone.conf
systemd-run --unit phone ip netns exec phone wpa_supplicant -i wlan2 -c /run/phone.conf
printf '#!/bin/sh\\n[ $1 != bound ] || ip address replace $ip/24 dev $interface\\n' >/srv/lease
chmod +x /srv/lease
ip netns exec phone busybox udhcpc --interface wlan2 --quit --now --retries 20 --script /srv/lease
"""
# One question in multicast DNS, as a phone's browser would ask it.
ASK_THE_NAME = """
import socket
line = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
line.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"wlan2")
line.settimeout(10)
question = bytes(5) + b"\\1" + bytes(6) + b"\\x0braspberrypi\\5local\\0\\0\\1\\0\\1"
line.sendto(question, ("224.0.0.251", 5353))
print(socket.inet_ntoa(line.recv(999)[-4:]))
"""


def cottage():
    with Guest(card(PC)) as guest:
        key = guest.resume().table().key
        # The table looks after the Wi-Fi too, and must not do so beside the stand-in.
        guest.sh("systemctl stop table-companion")
        guest.sh(RADIOS + START_ROUTER + START_WIFI)
        _becomes(guest, "searching")
        guest.sh(f"touch {FOLDER}/playing; sleep 75")
        assert _status(guest)["mode"] == "searching"
        guest.sh(f"rm {FOLDER}/playing")
        status = _becomes(guest, "hotspot")
        yield "with no known network it becomes a hotspot, but not during a game"

        yield from _visit(guest, status, key)

        _join(guest, ROUTER, "open barley")
        assert _becomes(guest, "hotspot")["failure"] == [ROUTER, "password"]
        assert ROUTER in [name for name, *_ in json.loads(guest.sh(f"cat {FOLDER}/networks"))]
        assert "Chez" not in guest.sh("nmcli connection")
        yield "a wrong password brings the hotspot back, and is not kept"

        _join(guest, ROUTER, PASSWORD)
        assert _becomes(guest, "wifi")["network"] == ROUTER
        guest.sh("grep -rqF sesame /etc/NetworkManager/system-connections")
        assert "sesame" not in guest.sh("journalctl --boot")
        assert "power saving is off on wlan0" in guest.as_builder("sudo companion doctor", None)
        yield "the right one joins the router, with power saving off"

        guest.sh("systemctl stop router")
        assert _becomes(guest, "hotspot")["hotspot"] == status["hotspot"]
        guest.sh("systemd-run --unit router ip netns exec router hostapd /run/router.conf")
        _becomes(guest, "wifi")
        yield "it is the same hotspot while the router is off, and returns when the router does"


def _visit(guest, status, key):
    hotspot = {name: shlex.quote(text) for name, text in status["hotspot"].items()}
    guest.sh("systemctl start table-companion")
    guest.sh(JOIN_WITH_A_PHONE.format(**hotspot))
    phone = "ip netns exec phone"
    name = status["local_name"]
    address = guest.sh(f"{phone} python3 -c {shlex.quote(ASK_THE_NAME)}").strip()
    assert (name, address) == ("raspberrypi.local", "10.42.0.1"), (name, address)
    curl = f"{phone} curl -sSf -H 'Authorization: Bearer {key}' --resolve {name}:8080:{address}"
    assert f"http://{address}:8080/" in guest.sh(f"{curl} http://{name}:8080/api/invite")
    beacon = guest.sh(f"{phone} iw dev wlan2 scan dump | sed -n '/associated/,/^BSS/p'")
    assert "Pairwise ciphers: CCMP\n" in beacon, beacon
    assert "MFP" not in beacon, beacon
    guest.sh("systemctl stop phone table-companion")
    yield "a phone joins with CCMP and no PMF, gets a lease, and finds the panel by its .local name"


def _join(guest, name, password):
    guest.sh(f"echo {shlex.quote(json.dumps([name, password]))} >{FOLDER}/join")
    _becomes(guest, "joining")


def _status(guest):
    return json.loads(guest.sh(f"cat {FOLDER}/status"))


def _becomes(guest, mode):
    guest.until(f"""grep -qs '"mode":"{mode}"' {FOLDER}/status""", 180)
    return _status(guest)
