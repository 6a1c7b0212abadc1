import re
from pathlib import Path

import msgspec
import pytest

from companion.cli.main import COMMANDS
from companion.settings import Section, Settings
from companion.table.commands import TABLE_COMMANDS

PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_link_and_every_test_that_a_page_names_exists(page):
    text = page.read_text()
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    sources = "".join(path.read_text() for path in Path("tests").rglob("test_*.py"))
    tests = set(re.findall(r"def (test_\w+)", sources))
    assert set(re.findall(r"`(test_\w+)`", text)) - tests == set()


def test_every_setting_is_documented():
    page = Path("docs/settings.md").read_text()
    for name, section in msgspec.structs.asdict(Settings()).items():
        is_section = isinstance(section, Section)
        for key in [f"{name}.{key}" for key in section.__struct_fields__] if is_section else [name]:
            assert f"`{key}`" in page


def test_every_command_is_documented():
    for name in COMMANDS:
        assert f"`companion {name} " in Path("docs/commands.md").read_text()
    for command in TABLE_COMMANDS:
        assert f'"type": "{command.__struct_config__.tag}"' in Path("docs/api.md").read_text()
