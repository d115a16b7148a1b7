"""Lines that stand for Markdown made from the widgets: `@gallery`, `@reference` and `@table`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markdown.preprocessors import Preprocessor

from target_practice import widgets
from target_practice.publish import frames
from target_practice.publish.markdown.state import read_state
from target_practice.widgets.kit import BadValue, num


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        text = num(value) if isinstance(value, int | float) else "–" if value is None else value
        return str(text).replace("|", r"\|")

    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def reference(root: str) -> str:
    """Every widget's parameters and readouts. `root` leads from the page to the site's top."""
    parts = []
    for name in widgets.names():
        widget = widgets.load(name)
        params = (
            (f"`{p.name}`", p.accepts, f"`{p.write(p.default) or 'none'}`", f"{p.label}. {p.help}")
            for p in widget.params
        )
        readouts = ((f"`{key}`", meaning) for key, meaning in widget.readouts.items())
        parts += [
            f"## `{name}`",
            f"[{widget.title}]({root}embed/{name}/index.html)",
            markdown_table(("Parameter", "Accepts", "Default", "Meaning"), params),
            markdown_table(("Readout", "Meaning"), readouts),
        ]
    return "\n\n".join(parts)


def table(text: str) -> str:
    """`@table STATE | TITLE | COLUMNS`: the widget's table whose title starts so."""
    state, title, names = [*text.split("|", 2), "", ""][:3]
    tables = frames.frame(*read_state(state))["tables"]
    for found in tables:
        if found["title"].startswith(title.strip()):
            columns = chosen(with_margins(found["columns"]), names)
            return markdown_table([*columns], zip(*columns.values(), strict=True))
    raise BadValue(f"`@table {text}` names none of: {'; '.join(t['title'] for t in tables)}.")


def chosen(columns: dict[str, list[Any]], names: str) -> dict[str, list[Any]]:
    """The columns that `names` lists between commas, or all of them."""
    known = {name.casefold(): name for name in columns}
    typed = [name.strip() for name in names.split(",") if name.strip()]
    wanted = [known.get(name.casefold(), name) for name in typed]
    for name in wanted:
        if name not in columns:
            raise BadValue(f"The table has no column `{name}`, only: {'; '.join(columns)}.")
    return {name: columns[name] for name in wanted} or columns


def with_margins(columns: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """A column `NAME ±` is written into the cells of column `NAME`."""
    joined = dict(columns)
    for name, values in columns.items():
        if margins := joined.pop(f"{name} ±", None):
            joined[name] = [
                value if margin is None else f"{num(value)} ±&nbsp;{num(margin)}"
                for value, margin in zip(values, margins, strict=True)
            ]
    return joined


class Catalogue(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        makers = {"gallery": self.gallery, "reference": reference, "table": table}
        line = re.compile(rf"^@({'|'.join(makers)})\b(.*)$", re.MULTILINE)
        return line.sub(lambda m: makers[m[1]](m[2].strip()), "\n".join(lines)).split("\n")

    def gallery(self, text: str) -> str:
        """A card for each of these widgets, on a page at the site's top."""
        cards = []
        for name in map(widgets.find, text.split()):
            widget = widgets.load(name)
            picture = frames.frame(name, widget.settings({}))["picture"]
            svg = picture[picture.index("<svg") : picture.index("</svg>")] + "</svg>"
            svg = re.sub(r' (id|tabindex|role|aria-[a-z]+|data-[a-z]+)="[^"]*"', "", svg)
            still = f'<span class="panel" aria-hidden="true" data-search-exclude>{svg}</span>'
            link = f"[{widget.title}](embed/{name}/index.html)"
            cards.append(f"- {link} `{name}` {self.md.htmlStash.store(still)}")
        return "\n".join(['<div class="tp-gallery" markdown>', "", *cards, "", "</div>"])
