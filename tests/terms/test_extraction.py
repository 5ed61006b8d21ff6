import itertools
import string
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.model import Kind, Passage
from prebrief.text.terms import WordStatistics, extract_terms, reading
from prebrief.text.terms.selection import MAX_TERMS
from prebrief.text.terms.tokens import MAX_MESSAGE_CHARACTERS
from tests.terms.helpers import mail, statistics_of, terms_of

LETTER = mail(
    "Hi Odile,\n\nThe surveyor found damp in the boiler room, so the insurance premium will rise. "
    "Could you send the maintenance log to the broker by Thursday? The boiler room also needs a "
    "new fire door, and the landlord wants a letter of credit before the contractors start. "
    "The plans are at https://files.example.com/plans?id=48213 or ask post@example.com. "
    "Quote ticket FAC-20931 next week.\n\nKind regards,\nBruno",
    subject="Re: Fwd: Boiler room repairs",
)

pieces = st.sampled_from(
    [*LETTER.text.split(), "of", "'s", "\n", "\t", "\0", "\ud800", "预算", "の", "für", "-", "İ"]
)
texts = st.text() | st.lists(pieces).map(" ".join) | st.lists(pieces).map("".join)
passages = st.builds(Passage, st.sampled_from(Kind), texts, texts)


def test_the_best_terms_are_what_the_mail_is_about():
    terms = terms_of(LETTER)
    assert terms[0].startswith("boiler room")
    assert {"insurance premium", "maintenance log"} <= set(terms)


def test_no_candidate_holds_a_greeting_a_time_an_address_or_an_id():
    words = {word for term in terms_of(LETTER, count=1000) for word in term.split()}
    assert "surveyor" in words
    assert not words & {"hi", "odile", "thursday", "week", "regards", "bruno", "re", "fwd"}
    assert not [word for word in words if "example" in word or "20931" in word]


@pytest.mark.parametrize("ending", ["Thanks.  jw", "\n\nMarisol", "Thanks, Marisol.", ":) jw"])
def test_a_signature_is_not_a_term(ending):
    assert terms_of(mail(f"I have signed the lease. {ending}"), count=10) == ["lease"]


@pytest.mark.parametrize("opening", ["Marisol,", "mkeane:", "Hello Marisol,", "@mkeane"])
def test_the_addressee_is_not_a_term(opening):
    assert terms_of(Passage(Kind.CHAT, "", f"{opening} I have the lease"), count=10) == ["lease"]


@pytest.mark.parametrize("text", ["", "ok thanks", "lol", "See you tomorrow!", "https://a.example"])
def test_small_talk_has_no_terms(text):
    assert terms_of(Passage(Kind.CHAT, "", text)) == []


@pytest.mark.parametrize(
    ("kind", "subject", "terms"),
    [
        (Kind.DOCUMENT, "harbor-proposal_v3.pdf", {"harbor proposal"}),
        (Kind.DOCUMENT, "Tundra/SeatingChart 2026-03 (1).xlsx", {"tundra", "seating chart"}),
        (Kind.DOCUMENT, "IMG_4471.jpg", set()),
        (Kind.EVENT, "Relocation", {"relocation"}),
        (Kind.EVENT, "Harbor renewal, Tuesday 10:30", {"harbor renewal"}),
        (Kind.MAIL, "RE: AW: Cold storage tender", {"cold storage tender"}),
    ],
)
def test_a_title_alone_gives_terms(kind, subject, terms):
    assert set(terms_of(Passage(kind, subject, ""))) == terms


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Kannst du bitte den Mietvertrag prüfen? Die Frist ist zu kurz.", "mietvertrag"),
        ("Peux-tu relire le devis avant jeudi ? Il est dans le dossier.", "devis"),
        ("Hola, necesito el presupuesto anual antes del viernes.", "presupuesto anual"),
        ("Это договор аренды для нас.", "договор аренды"),
        ("请在周五之前把项目预算发给我，谢谢。", "项目预算"),
        ("来週の会議でサーバー移行を確認したいです。", "サーバー移行"),
        ("यह परियोजना बजट है", "परियोजना बजट"),
    ],
)
def test_other_languages_get_terms(text, term):
    assert term in terms_of(mail(text))


@pytest.mark.parametrize("term", ["c++ compiler", "r&d budget", "two-year lease", "dana's report"])
def test_punctuation_inside_a_term_is_kept(term):
    assert term in terms_of(mail(f"We should talk about the {term} today."))


def test_a_phrase_crosses_a_wrapped_line_but_not_a_list_item():
    wrapped = "As we all agreed when we spoke about it, I will send the insurance\npremium today."
    assert "insurance premium" in terms_of(mail(wrapped))
    assert "insurance premium" not in terms_of(mail("Topics:\ninsurance\npremium\n"), count=10)


def test_singular_and_plural_are_one_term():
    terms = terms_of(mail("The invoices came. One invoice is wrong."), count=10)
    assert terms == ["invoices"]


def test_a_piece_of_a_better_term_is_cut_off():
    assert terms_of(mail("Please sign the insurance contract.")) == ["insurance contract"]


@pytest.mark.parametrize("count", [0, 1, 7, 15])
def test_count_gives_exactly_the_best(count):
    terms = terms_of(LETTER, count=count)
    assert len(terms) == count
    assert terms == terms_of(LETTER, count=1000)[:count]


def test_text_past_the_limit_is_not_read_and_no_word_is_cut():
    filler = "It is so. " * ((MAX_MESSAGE_CHARACTERS - 20) // 10)
    text = f"The lease. {filler}The zeppelin hangar. " + "The harbor. " * 400_000
    assert terms_of(mail(text), count=10) == ["lease"]


@given(st.lists(passages, max_size=4))
def test_any_text_gives_well_formed_terms(batch):
    found, _ = extract_terms(batch, WordStatistics())
    assert len(found) == len(batch)
    for passage, terms in zip(batch, found, strict=True):
        weights = [term.weight for term in terms]
        assert weights == sorted(weights, reverse=True)
        assert all(0 < weight <= 1 for weight in weights)
        assert len({term.text for term in terms}) == len(terms) <= MAX_TERMS
        if passage.kind is not Kind.DOCUMENT:  # a file's name is spelt out first
            written = " ".join(f"{passage.subject} {passage.text}".casefold().split())
            assert all(term.text.casefold() in written for term in terms)


@given(passages, passages)
def test_a_neighbour_in_the_batch_counts_only_through_the_statistics(neighbour, passage):
    [_, together, _], _ = extract_terms([neighbour, passage, neighbour], WordStatistics())
    [alone], _ = extract_terms([passage], statistics_of([neighbour, neighbour]))
    assert [term.text for term in together] == [term.text for term in alone]


def test_terms_are_the_same_when_the_cache_overflows_under_many_threads(monkeypatch):
    expected = terms_of(LETTER)
    monkeypatch.setattr(reading, "MAX_REMEMBERED_CHUNKS", 100)
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=3))
    mails = [m for _ in range(20) for m in (mail(" ".join(itertools.islice(words, 30))), LETTER)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(terms_of, mails))[1::2] == [expected] * 20
