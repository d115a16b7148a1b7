"""Python as coloured HTML, so that reading it takes no download."""

import itertools
from typing import NamedTuple

from markupsafe import Markup
from pygments import token
from pygments.lexers.python import PythonLexer

from target_practice import widgets
from target_practice.learner import editing

CLASSES = {  # see css/widget/code.css
    token.Keyword: "k",
    token.Operator.Word: "k",
    token.String: "s",
    token.Comment: "c",
    token.Number: "n",
    token.Name.Function: "f",
}


class Heart(NamedTuple):
    function: str
    file: str
    html: Markup
    helpers: Markup


def coloured(code: str) -> Markup:
    def style(found: tuple[token._TokenType, str]) -> str:
        return next((name for kind, name in CLASSES.items() if kind in found[0].split()), "")

    runs = itertools.groupby(PythonLexer(ensurenl=False).get_tokens(code.strip()), style)
    return Markup().join(
        Markup('<span class="{0}">{1}</span>' if name else "{1}").format(
            name, "".join(text for _, text in run)
        )
        for name, run in runs
    )


def heart(name: str) -> Heart | None:
    if (function := widgets.load(name).heart) is None:
        return None
    file = function.__module__.removeprefix("target_practice.").replace(".", "/") + ".py"
    helpers = coloured("\n\n".join(editing.helpers(name)))
    return Heart(function.__name__, file, coloured(editing.source(name)), helpers)
