"""Words that players type into a game, such as a label or a title."""

import re
import unicodedata

# Control characters, line breaks, and the marks that override the direction of nearby text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())
