import json

from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from prebrief.api import Line, Reply, Span, Style, line
from prebrief_plugins.chat.matrix.rendering import MESSAGE_BYTES, render

FRAGMENTS = ["<b>", "</a>", '"', "&amp;", "<img src=x>", "@room", "{0}", "https://", "é", "a b"]
spans = st.builds(Span, st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.sampled_from(Style))


@given(st.lists(spans, min_size=1, max_size=5))
def test_text_stays_text(parts):
    (content,) = render(Reply((Line(tuple(parts), number=3),)))
    body = LexborHTMLParser(content["formatted_body"]).body
    assert body.text() == "3. " + "".join(part.text for part in parts)
    assert {node.tag for node in body.traverse()} <= {"body", "-text", "strong", "u", "span", "a"}
    assert all(link.attributes == {"href": link.text()} for link in body.css("a"))
    assert content["m.mentions"] == {}


def test_only_web_addresses_become_links():
    links = [Span(text, Style.LINK) for text in ("javascript:alert(1)", "https://example.org/a")]
    (content,) = render(Reply(tuple(map(line, links))))
    assert content["formatted_body"] == (
        'javascript:alert(1)<br><a href="https://example.org/a">https://example.org/a</a>'
    )


def test_a_long_reply_is_split_with_nothing_lost():
    reply = Reply(
        (line("Start"), line("汉" * 20_000, Span("&" * 9_000, Style.STRONG)), line("End"))
    )
    messages = render(reply)
    assert all(len(json.dumps(content)) <= MESSAGE_BYTES for content in messages)
    joined = "".join(content["body"] for content in messages)
    assert joined.replace("\n", "") == reply.plain_text().replace("\n", "")
