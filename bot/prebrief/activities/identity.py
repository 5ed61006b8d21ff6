"""Which new cluster is which old activity."""

from collections.abc import Iterable


def inherit(claims: Iterable[tuple[int, int, float]]) -> dict[int, int]:
    """The activity whose id each cluster carries on, if any. No id goes to two clusters.

    A claim is a cluster, an activity and a weight. The heaviest totals are served first, and
    of equal ones that on the older activity.
    """
    totals: dict[tuple[int, int], float] = {}
    for cluster, activity, weight in claims:
        totals[activity, cluster] = totals.get((activity, cluster), 0) + weight
    heirs: dict[int, int] = {}
    taken = set()
    for activity, cluster in sorted(totals, key=lambda pair: (-totals[pair], pair)):
        if cluster not in heirs and activity not in taken:
            heirs[cluster] = activity
            taken.add(activity)
    return heirs
