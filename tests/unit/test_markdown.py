import re

import markdown
import pytest

from target_practice.widgets.kit import BadValue

EXTENSIONS = ["target_practice", "target_practice.maths", "fenced_code", "tables"]
QUESTION = """
@predict gae lam=0
What is *A*?
- [ ] Two. {advantages[0] == 2}
  That is lambda 1.
- [x] Zero.
  It is the first error.
"""


def render(text):
    course = "target_practice.publish.markdown.course:Course"
    return markdown.markdown(text, extensions=[*EXTENSIONS, course])


@pytest.mark.parametrize(
    "line",
    [
        "@widget gae lam=0.25 rewards=1,2,3",
        "Before.\n@Widget  GAE  lam = 0,25  rewards=1, 2, 3 \nAfter.",
        "@widget gae?lam=0.25&rewards=1,2,3",
    ],
)
def test_one_line_places_a_widget_with_its_figure(line):
    html = render(line)
    assert '<tp-widget name="gae" params="lam=0.25&amp;rewards=1,2,3"' in html
    assert "<svg" in html
    assert "At λ = 0.25" in html


def test_code_is_left_alone():
    assert "<tp-widget" not in render("```\n@widget nothing\n@table x\n```\n\n`@value(x y)` `$x$`")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@value(gae advantages[0])", "0.25"),
        ("@value(gae?lam=1 advantages)", "2, 2, 3"),
        ("@value(noisy-argmax?actions=2&noise=1 bias_single +1)", "+0.6"),
        ("@value(gae weights[-1] %)", "25%"),
    ],
)
def test_values_come_from_the_widget(text, shown):
    assert render(text) == f"<p>{shown}</p>"


def test_formulas_become_mathml_in_their_colours():
    html = render("So $\\live{Q} < 1$.\n\n$$a^2$$")
    assert re.search(r'class="live">\s*<mi>Q</mi>', html)
    assert '<math display="block">' in html
    assert "$" not in html


def test_a_question_holds_its_answers_and_its_state():
    html = render(f"@widget gae\n{QUESTION}")
    assert 'data-params="lam=0" data-search-exclude="" data-widget="gae"' in html
    assert "<strong>Not A. </strong>That is lambda 1." in html
    assert "advantages[0]" not in html


def test_a_term_is_explained_once_a_section_and_only_in_prose():
    html = render("@glossary\n\n## Critic\n\n`critic` A critic, a critic.\n\n## B\n\nTwo critics.")
    assert re.findall(r'class="tp-term"[^>]*>(\w+)', html) == ["critic", "critics"]


def test_a_widgets_table_can_be_quoted():
    assert "<td>0.25</td>" in render("@table gae | Step by step")
    picked = render("@table gae | Step by step |  reward,Step ")
    assert re.findall("<th>(.*)</th>", picked) == ["Reward", "Step"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@widget gea", "no widget “gea”"),
        ("@widget gae lam=3", "gae: lam must be a number from 0 to 1"),
        ("@widget gae lambda=1", "no parameter “lambda”"),
        ("@widget gae 0.5", "should be a parameter and its value"),
        ("[here](tp:gae?lam=0)", "needs `@widget gae`"),
        ("@value(gae deltas[td3])", "names no readout"),
        ("@value(mujoco-curves runs[0])", "names no readout"),
        ("@value(gae nothing)", "The widget has: deltas"),
        ("@table gae | Step by step | Rewards", "no column `Rewards`, only: Step; Reward"),
        ("$\\nonsense{x}$", "unknown command"),
        (QUESTION.replace("[x]", "[ ]"), "one of them marked"),
        (QUESTION.replace("  That is lambda 1.\n", ""), "needs an explanation"),
    ],
)
def test_an_authors_mistake_is_named(text, cause):
    with pytest.raises(BadValue, match=cause):
        render(text)
