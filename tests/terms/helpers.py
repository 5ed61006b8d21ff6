from prebrief.model import Kind, Passage
from prebrief.text.terms import WordStatistics, extract_terms


def mail(text, subject=""):
    return Passage(Kind.MAIL, subject, text)


def weights_of(passage, statistics=None, **options):
    [terms], _ = extract_terms([passage], statistics or WordStatistics(), **options)
    return {term.text: term.weight for term in terms}


def terms_of(passage, statistics=None, **options):
    return list(weights_of(passage, statistics, **options))


def statistics_of(passages):
    statistics = WordStatistics()
    statistics.add(extract_terms(passages, statistics)[1])
    return statistics
