"""What a query's words match, and how the match is shown."""

import pytest

from prebrief.search import search
from prebrief.search.snippets import SNIPPET_CHARACTERS
from tests.filed import NOW, file
from tests.search.conftest import found, plain, snippet


@pytest.mark.parametrize(
    ("query", "shown", "unlike"),
    [
        ("renewals", "They «renewed» it", "They rent it"),
        ("price", "New «PRICING» and «prices»", "A priceless vase"),
        ("happiness", "All «happy» here", "It happens"),
        ("possible", "A «possibility»", "A possum"),
        ("cafe", "At the «Café»", "At the cafeteria"),
        ("café", "At the «cafe»", "At the cage"),
        ("cafe\u0301", "At the «café»", "At the cage"),
        ("strasse", "Die «Straße»", "Die Strafe"),
        ("Straße", "Die «Strasse»", "Die Strafe"),
        ("ПРИВЕТ", "Всем «привет»", "Всем пока"),
        ('"seat count"', "The «seat count» is 9", "Count each seat"),
        ("“seat count”", "The «seat count» is 9", "Count each seat"),
        ('"seat count', "The «seat count» is 9", "Count each seat"),
        ("seat -draft", "The «seat» is final", "The seat is a draft"),
        ("seat NOT draft", "The «seat» is final", "The seat is a draft"),
        ('seat -"first draft"', "A «seat», draft first", "A seat, first draft"),
        ("(heron OR otter) pond", "An «otter» «pond»", "An otter pool"),
        ("C++", "We use «C++», not C", "We use C and C#"),
        ("c#", "We use «C#», not C", "We use C and C++"),
        ("C", "We use «C», not C++", "We use C++"),
        (".NET", "On .«NET» 8", "On the network"),
        ("follow-up", "A «follow-up», a «follow up», a «followup»", "Up next, we follow"),
        ("INC-4821", "See «INC-4821» or «inc4821»", "See INC-48210"),
        ("INC4821", "See «INC-4821»", "See INC-4822"),
        ("#4821", "Fixes bug#«4821»", "Fixes #482"),
        ("v2.3.1", "Out: «v2.3.1».", "Out: v2.1.3"),
        ("AT&T", "Call «AT&T»", "Meet at ten"),
        ("R&D", "The «R&D» plan", "D and R"),
        ("what's", "«What»'s new", "Who is new"),
        ("what’s the budget?", "«Budget»: none", "What's the time"),
        ("Priya's", "Ask «Priya»", "Ask Tom's aide"),
        ("don't", "I «don’t» mind", "Don is here"),
        ("O'Brien", "Mr «O'Brien»", "Mr Brien"),
        ("the who", "The «Who» play", "The band plays"),
        ("tom@example.com", "Write to «tom@example.com».", "Tom, an example from dot com"),
        ("https://example.com/a?b=1", "See «https://example.com/a?b=1»", "See example.com"),
        ("14:30", "At «14:30»", "30 or 14"),
        ("Re: budget", "«Re»: «budget»", "Regarding money"),
        ("pric*", "A «priceless» «price»", "A prize"),
        ("negotiat*", "The «negotiations»", "The negative"),
        ("meeti*", "The «meeting»", "The meter"),
        ("a*", "Plan «A»", "Apples"),
        ("预算", "下周的«预算»会议", "预先计算"),
        ("予算 会議", "来週の«予算»«会議»です", "予算です"),
        ("データ", "«データ»を送ります", "デートです"),
        ("harbor", "请看«Harbor»合同", "请看合同"),
        ("Q3预算", "请看«Q3预算»表", "请看Q4预算表"),
        ("예산", "내년 «예산»을 보세요", "산 예"),
        ("NEAR(a b)", "«near a» «b»", "a b"),
    ],
)
def test_a_query_finds_and_marks_what_it_means(store, query, shown, unlike):
    text = shown.replace("«", "").replace("»", "")
    file(store, text)
    file(store, unlike)
    assert found(store, query) == [text]
    assert snippet(store, query) == shown


def test_a_decomposed_accent_is_marked_with_its_word(store):
    file(store, "Mon re\u0301sume\u0301 ici")
    assert snippet(store, "resume") == "Mon «résumé» ici"


def test_the_snippet_is_the_stretch_with_most_of_the_words(store):
    file(store, "heron " * 100 + "filler\n" * 50 + "a heron met an otter " + "filler " * 50)
    shown = snippet(store, "heron otter")
    assert "a «heron» met an «otter»" in shown
    assert shown.startswith("…filler ")
    assert shown.endswith(" filler…")
    assert len(shown) < SNIPPET_CHARACTERS + 10


@pytest.mark.parametrize("filler", ["x/" * 200, "会" * 400, " " * 400])
def test_a_match_is_shown_even_with_no_space_or_word_near(store, filler):
    file(store, f"a b c {filler}heron{filler[::-1]} d e f")
    assert "«heron»" in snippet(store, "heron")


def test_a_match_outside_the_own_text_is_shown_too(store):
    file(store, "See this", subject="Heron", attachments=("otter-plan.pdf",), rest="> A stoat")
    (hit,) = search(store, "heron", NOW, 1).hits
    assert (plain(hit.subject), plain(hit.snippet)) == ("«Heron»", "See this")
    assert "«otter»-plan.pdf" in snippet(store, "otter")
    assert "A «stoat»" in snippet(store, "stoat")


@pytest.mark.parametrize(
    ("typed", "corrected"),
    [
        ("pricnig", "pricing"),
        ("prcing", "pricing"),
        ("Revized pricingg?", "revised pricing?"),
        ('"revised prixing" from:someone', '"revised pricing" from:someone'),
        ("followup", "follow-up"),
        ("Mulelr", "muller"),
        ("承認予算", "承認 予算"),
        ("予算の承認", "予算 承認"),
        ("zeppelin", ""),
        ("pricnig zeppelin", ""),
    ],
)
def test_a_misspelling_gets_a_suggestion_that_finds_something(store, typed, corrected):
    file(store, "A follow-up on the revised pricing from Müller. 予算は承認されました")
    hits, suggestion = search(store, typed, NOW, 5)
    assert (suggestion, bool(hits)) == (corrected, bool(corrected))


def test_the_commoner_word_is_suggested(store):
    for text in ("least", "lease one", "lease two"):
        file(store, text)
    assert search(store, "leasr", NOW, 5).corrected == "lease"
