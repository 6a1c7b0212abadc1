"""A copy-on-write double of this computer's root, which vanishes with its mount namespace.

It has its own /run, /dev, /tmp and process table, so nothing in it can reach a real service.
"""

import contextlib
import os
import subprocess

import pytest

from tests.programs import require

MOUNT = """
mount -t tmpfs scratch "$2"
cd "$2"
mkdir changes work root
mount -t overlay double -o lowerdir=/,upperdir=changes,workdir=work root
for folder in run dev tmp; do mount -t tmpfs fresh root/$folder; done
for device in null zero urandom; do
  touch root/dev/$device
  mount --bind /dev/$device root/dev/$device
done
rm -f root/etc/resolv.conf root/usr/sbin/policy-rc.d
cp /etc/resolv.conf root/etc/
printf '#!/bin/sh\\nexit 101\\n' >root/usr/sbin/policy-rc.d
chmod +x root/usr/sbin/policy-rc.d
mkdir root/tmp/source
tar -C "$1" -c companion hardware web systemd pyproject.toml README.md .ci/constraints.txt |
  tar -C root/tmp/source -x
echo $$
read -r _ || true
"""
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class Root:
    def __init__(self, enter):
        self._enter = enter

    def run(self, script, status=0):
        """The output of a shell script that is run inside."""
        done = subprocess.run(
            [*self._enter, "sh", "-ec", f"cd /tmp/source; {script}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout


@contextlib.contextmanager
def throwaway_root(folder, source):
    require("apt-get", "apt")
    unshare, nsenter = require("unshare", "util-linux"), require("nsenter", "util-linux")
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and not os.environ.get("FAIL_ON_SKIP"):
        pytest.skip("needs root: run .ci/run, which uses sudo")
    private = [*sudo, unshare, "--mount", "--propagation", "private"]
    with subprocess.Popen(
        [*private, "sh", "-ec", MOUNT, "sh", source, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as keeper:
        if not (pid := keeper.stdout.readline().strip()):
            pytest.skip(f"needs mount namespaces and overlayfs: {keeper.stderr.read()}")
        # Outside the namespace this folder does not exist, so a slip fails rather than installs.
        root = folder / "root"
        network = [
            f"{name}={value}"
            for name, value in os.environ.items()
            if name.startswith("PIP_") or name.lower().endswith("_proxy")
        ]
        yield Root(
            [
                *(*sudo, nsenter, "--target", pid, "--mount"),
                *(unshare, "--pid", "--kill-child", "--mount-proc", f"--root={root}"),
                *("env", "--ignore-environment", f"PATH={PATH}", "LANG=C.UTF-8", *network),
            ]
        )
