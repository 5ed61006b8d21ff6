"""The sampler against the posterior of a corpus small enough to enumerate."""

from collections import Counter
from math import exp, lgamma, prod

import numpy as np
import pytest
from scipy.sparse import csr_array

from prebrief.activities.mixture import NEW, Evidence, Mixture
from prebrief.activities.priors import Dirichlet, PitmanYor, Uniform

WORDS = np.array([[2, 1, 0], [1, 0, 0], [0, 1, 2], [0, 0.5, 1]])
PEOPLE = np.array([[1, 0], [1, 1], [0, 1], [0, 0]])
# Counts, the prior weight of each feature, and that of all unseen ones.
VIEWS = [(WORDS, np.array([0.3, 0.5, 0.2]), 0.4), (PEOPLE, np.array([0.5, 0.5]), 0)]
PRIORS = [Dirichlet(1.5), PitmanYor(0.7, discount=0.4), Uniform(0.6)]


def partitions(size):
    found = [()]
    for _ in range(size):
        found = [(*each, label) for each in found for label in range(max(each, default=-1) + 2)]
    return found


def canonical(labels):
    seen = {}
    return tuple(seen.setdefault(label, len(seen)) for label in labels)


def joint(labels, prior):
    """The probability of a partition and the corpus, up to a constant, in closed form."""
    sizes = Counter(labels)
    if isinstance(prior, Uniform):
        weight = prior.concentration ** len(sizes)
    else:
        weight = prod(prior.concentration + prior.discount * k for k in range(1, len(sizes)))
        weight *= prod(n - prior.discount for size in sizes.values() for n in range(1, size))
    for counts, smoothing, unseen in VIEWS:
        strength = smoothing.sum() + unseen
        for label in sizes:
            uses = counts[np.array(labels) == label].sum(axis=0)
            features = sum(map(lgamma, uses + smoothing)) - sum(map(lgamma, smoothing))
            weight *= exp(features + lgamma(strength) - lgamma(strength + uses.sum()))
    return weight


def mixture_of(labels, prior):
    """Of as many of the first documents as there are labels."""
    evidence = [Evidence(csr_array(counts[: len(labels)]), *rest) for counts, *rest in VIEWS]
    return Mixture(evidence, np.array(labels), prior)


def chances(mixture, documents, own):
    queries = [csr_array(counts[documents]) for counts, *_ in VIEWS]
    weights = np.exp(mixture.log_weights(queries, np.array(own)))
    return weights / weights.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
def test_every_conditional_is_exact(prior):
    for labels in partitions(4):
        for document, found in enumerate(chances(mixture_of(labels, prior), [0, 1, 2, 3], labels)):
            others = labels[:document] + labels[document + 1 :]
            new = max(labels) + 1
            exact = [
                joint((*others[:document], label, *others[document:]), prior)
                * (label in others or label == new)
                for label in range(new + 1)
            ]
            assert found == pytest.approx(np.array(exact) / sum(exact))


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
def test_a_new_document_follows_the_same_rule(prior):
    for labels in partitions(3):
        exact = [joint((*labels, label), prior) for label in range(max(labels) + 2)]
        (found,) = chances(mixture_of(labels, prior), [3], [NEW])
        assert found == pytest.approx(np.array(exact) / sum(exact))


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
def test_sweeps_sample_the_posterior(prior):
    sweeps = 1500
    mixture, rng, visits = mixture_of((0, 0, 0, 0), prior), np.random.default_rng(0), Counter()
    for _ in range(sweeps):
        mixture.sweep(np.arange(4), rng)
        visits[canonical(mixture.labels.tolist())] += 1
    exact = {labels: joint(labels, prior) for labels in partitions(4)}
    total = sum(exact.values())
    distance = sum(abs(visits[each] / sweeps - exact[each] / total) for each in exact) / 2
    assert distance < 0.06


def test_founders_of_one_block_get_a_cluster_each():
    mixture = mixture_of((0, 0, 0, 0), Uniform(1e9))
    mixture.sweep(np.arange(4), np.random.default_rng(0), block=4)
    assert len(set(mixture.labels)) == 4
