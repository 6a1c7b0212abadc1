"""The installed product, away from the checkout. Its dependencies are borrowed, to stay offline."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.daemon import Daemon
from tests.programs import require

ROOT = Path(__file__).parents[1]
PACKAGED = ("companion", "hardware", "web", "pyproject.toml", "README.md", ".gitignore")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
    return next(source.glob("dist/*.whl"))


def repository(source):
    git = [require("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, repository])
def test_an_install_runs_the_table_with_its_panel_and_sound(tmp_path, package):
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for name in PACKAGED:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, source / name)
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    (site,) = venv.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--ignore-installed"]
    run(venv / "bin/python", "-m", "pip", "install", *offline, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    where = run(venv / "bin/python", "-c", "import web; print(web.__file__)", cwd=tmp_path)
    assert Path(where).is_relative_to(site)
    with Daemon(tmp_path / "play", program=[venv / "bin/companion"]) as daemon:
        static = ROOT / "web/static"
        files = [path.relative_to(static.parent) for path in static.rglob("*") if path.is_file()]
        for path in ["", "messages/fr.json", "api/games", "api/invite.svg", *files]:
            assert daemon.request("GET", f"/{path}").status == 200, path
        daemon.tap(0)
        daemon.wait_for(lambda state: state["log"][-1]["type"] == "spun")
        daemon.wait_for(lambda state: state["devices"]["sound"]["state"] == "ok", timeout_s=240)
    assert "points_per_turn" in run(
        venv / "bin/companion", "odds", "power2", "--json", cwd=tmp_path
    )
