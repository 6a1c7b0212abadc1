import re
from pathlib import Path

import msgspec
import pytest

from companion.cli.main import COMMANDS
from companion.settings import Section, Settings
from companion.table.commands import TABLE_COMMANDS, tag_of

PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]


def text_of(page):
    return Path(page).read_text(encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_link_and_every_test_that_a_page_names_exists(page):
    text = text_of(page)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"
    sources = "".join(map(text_of, Path("tests").rglob("test_*.py")))
    tests = set(re.findall(r"def (test_\w+)", sources))
    assert set(re.findall(r"`(test_\w+)`", text)) - tests == set()


def test_every_setting_is_documented():
    page = text_of("docs/settings.md")
    for name, section in msgspec.structs.asdict(Settings()).items():
        is_section = isinstance(section, Section)
        for key in [f"{name}.{key}" for key in section.__struct_fields__] if is_section else [name]:
            assert f"`{key}`" in page


def test_every_command_is_documented():
    for name in COMMANDS:
        assert f"`companion {name} " in text_of("docs/commands.md")
    for command in TABLE_COMMANDS:
        assert f'"type": "{tag_of(command)}"' in text_of("docs/api.md")


def test_the_architecture_page_uses_real_names():
    folders = (Path(folder).rglob("*.py") for folder in ("companion", "hardware", "web"))
    sources = {path: text_of(path) for paths in folders for path in paths}
    page = text_of("docs/architecture.md")
    for name, method in re.findall(r"`([A-Z][a-z]\w+)(?:\.(\w+))?`", page):
        homes = [text for text in sources.values() if re.search(rf"class {name}\b", text)]
        assert any(f"def {method}(" in text if method else True for text in homes), (name, method)
