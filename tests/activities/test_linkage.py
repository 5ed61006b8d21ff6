import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from prebrief.activities.arrays import strongest
from prebrief.activities.linkage import average_link


def together(labels):
    return (labels[:, None] == labels).tolist()


@given(st.integers(0, 999), st.integers(2, 25), st.floats(0.3, 0.9))
def test_weighted_groups_link_as_scipy_links_their_members(seed, count, threshold):
    rng = np.random.default_rng(seed)
    similarity = squareform(rng.random(count * (count - 1) // 2, np.float32))
    np.fill_diagonal(similarity, 1)
    sizes = rng.integers(1, 4, count)
    members = np.repeat(np.arange(count), sizes)
    tree = linkage(squareform(1 - similarity[np.ix_(members, members)]), "average")
    expected = fcluster(tree, 1 - threshold, "distance")
    assert together(average_link(similarity, sizes, threshold)[members]) == together(expected)


def test_groups_kept_apart_stay_apart_through_a_common_neighbour():
    similarity = np.full((3, 3), 0.9, np.float32)
    similarity[0, 2] = similarity[2, 0] = -np.inf
    labels = average_link(similarity, np.ones(3, int), 0.5)
    assert labels[0] != labels[2]
    assert len(set(labels)) == 2


@given(st.lists(st.lists(st.integers(0, 50))), st.integers(1, 4))
def test_strongest_keeps_the_top_of_each_row(table, count):
    rows = np.repeat(np.arange(len(table)), np.array([len(row) for row in table], int))
    weights = np.array([weight for row in table for weight in row], float)
    kept = strongest(rows, weights, count)
    for number, row in enumerate(table):
        assert sorted(weights[kept & (rows == number)]) == sorted(row)[-count:]
