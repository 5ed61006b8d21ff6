import pytest

from prebrief.api import Unreadable
from prebrief_plugins.formats.html import MAX_NESTING, html_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("", ""),
        (
            "<p>One\n <b>bo</b>ld&nbsp;&amp; two</p><p>Three<br>Four",
            "One bold & two\n\nThree\nFour",
        ),
        ("<div>One</div><div><br></div><div>Two</div>", "One\n\nTwo"),
        ("<p class=MsoNormal>One</p>\n<p class=MsoNormal>Two</p>", "One\nTwo"),
        ("<ul><li>One<li><p>Two</ul>", "- One\n\n- Two"),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a b\nc"),
        ("<pre>if x:\n  y</pre>", "if x:\n  y"),
        ("Hi<br>-- <br>Tom", "Hi\n-- \nTom"),
        ("A<blockquote>B<blockquote>C</blockquote>D</blockquote>E", "A\n> B\n> > C\n> D\nE"),
        ('<blockquote style="margin:0 0 0 40px;border:none;padding:0px">A</blockquote>', "A"),
        ('<style>p{}</style><script>x</script><!-- c --><i style="display: none">h</i>A', "A"),
    ],
)
def test_gives_what_a_reader_sees(markup, text):
    assert html_text(markup) == text


def test_deep_nesting_is_read_up_to_a_limit():
    assert html_text("<blockquote>" * MAX_NESTING + "deep").endswith("> deep")
    with pytest.raises(Unreadable, match="nested"):
        html_text("<div>" * (MAX_NESTING + 1))
