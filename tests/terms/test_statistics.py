import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from prebrief.text.terms import WordStatistics, extract_terms
from prebrief.text.terms.hashing import combine, hash_words
from prebrief.text.terms.statistics import count_words
from tests.terms.helpers import mail, statistics_of, weights_of

MAILS = [mail("The lease and the lease."), mail("Two leases."), mail("The harbor, on Monday.")]


def counted(words, pairs):
    statistics = WordStatistics()
    statistics.add(count_words(words, np.zeros(len(words), dtype=np.intp), pairs, passages=1))
    return statistics


def test_idf_counts_passages_and_joins_the_forms_of_a_word():
    idf = statistics_of(MAILS).idf(["lease", "leases", "harbor", "zeppelin", "monday"])
    assert idf == pytest.approx(np.log(4 / np.array([2.5, 2.5, 1.5, 0.5, 3.5])))


def test_idf_of_no_words_or_no_corpus():
    assert len(WordStatistics().idf([])) == 0
    assert WordStatistics().idf(["lease"])[0] > 0


def test_extraction_leaves_the_statistics_alone():
    statistics = statistics_of(MAILS)
    before = statistics.to_bytes()
    extract_terms(MAILS, statistics)
    assert statistics.to_bytes() == before


def test_batches_add_up_after_crossing_between_processes():
    statistics = WordStatistics()
    for passage in MAILS:
        statistics = WordStatistics.from_bytes(statistics.to_bytes())
        statistics.add(pickle.loads(pickle.dumps(extract_terms([passage], statistics)[1])))
    assert statistics.to_bytes() == statistics_of(MAILS).to_bytes()


def test_another_process_reads_the_same_counts():
    script = (
        "import sys; from prebrief.text.terms import WordStatistics\n"
        "print(WordStatistics.from_bytes(sys.stdin.buffer.read()).idf(['lease'])[0])"
    )
    saved = statistics_of(MAILS).to_bytes()
    printed = subprocess.check_output([sys.executable, "-c", script], input=saved)
    assert float(printed) == pytest.approx(np.log(4 / 2.5))


def test_a_word_in_all_of_the_owners_mail_weighs_less():
    passage = mail("We spoke about Zentrix and the auditors.")
    everywhere = statistics_of([mail("Zentrix is fine.")] * 200)
    elsewhere = statistics_of([mail("Quorvia is fine.")] * 200)
    assert (
        weights_of(passage, everywhere, count=5)["zentrix"]
        < (weights_of(passage, elsewhere, count=5)["zentrix"])
    )


def test_unithood_is_the_log_likelihood_ratio():
    first, second, other = hash_words(["credit", "limit", "other"]).reshape(3, 1)
    words = np.repeat([first, second, other], [30, 20, 950])
    statistics = counted(words, np.repeat(combine(first, second), 12))
    table = [[12, 18], [8, 962]]
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert statistics.unithood(first, second)[0] == pytest.approx(expected, rel=0.01)
    assert statistics.unithood(second, first)[0] == 0


def test_crowded_tables_do_not_make_units_of_strangers():
    random = np.random.default_rng(0)
    words = np.arange(1000, dtype=np.uint64)
    strays = random.integers(1 << 63, size=3_000_000, dtype=np.uint64)
    unit = np.repeat(combine(words[:1], words[1:2]), 50)
    ratios = counted(np.repeat(words, 60), np.append(strays, unit)).unithood(words[:-1], words[1:])
    assert ratios[0] > 100
    assert np.mean(ratios[1:] > 10.83) < 0.01
