"""`@value(gae?lam=0.5 advantages[0])` is that readout, so prose cannot drift from its widget."""

import re

from markdown.inlinepatterns import InlineProcessor

from target_practice.publish import frames
from target_practice.publish.markdown.state import read_state
from target_practice.widgets.kit import BadValue, num, signed

PATTERN = r"@value\(([^()]*)\)"
PARTS = re.compile(r"(\S+)\s+(\w+)((?:\[[\w-]+\])*)(?:\s+(\+?)(\d?)(%?))?")


class Values(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return value(m[1].strip()), m.start(), m.end()


def value(text: str) -> str:
    """The last part is a format: `1` decimal, `+2` with a sign, or `%`. The default is `2`."""
    if not (parts := PARTS.fullmatch(text)):
        raise BadValue(f"@value({text}) should look like @value(gae?lam=0.5 advantages[0] 1).")
    state, readout, indices, plus, digits, percent = parts.groups()
    readouts = frames.frame(*read_state(state))["readouts"]
    try:
        found = readouts[readout]
        for index in re.findall(r"[\w-]+", indices):
            found = found[index if isinstance(found, dict) else int(index)]
    except LookupError, TypeError, ValueError:
        raise BadValue(
            f"@value({text}) names no readout. The widget has: {', '.join(readouts)}."
        ) from None

    def written(item: object) -> str:
        if not isinstance(item, int | float):
            return str(item)
        write = signed if plus else num
        return (
            f"{write(100 * item, int(digits or 0))}%" if percent else write(item, int(digits or 2))
        )

    if found is None:
        raise BadValue(f"@value({text}) has no finite value.")
    return ", ".join(map(written, found)) if isinstance(found, list) else written(found)
