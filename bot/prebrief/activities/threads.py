"""The threads in view, and which of their new clusters is which old activity."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from prebrief.activities.arrays import Indices, Mask

_LOOSE_CLAIM, _HELD_CLAIM = 1e-4, 1e5


@dataclass(frozen=True, slots=True, kw_only=True)
class Threads:
    """A row for each thread."""

    vectors: csr_array
    activities: Indices
    sizes: Indices
    fresh: Mask
    """It has gained items since the last round."""
    loose: Mask
    """It is new, so its activity is only a first guess."""
    held: Mask
    """It has settled in an activity that the owner has corrected or muted, and stays there."""

    def heirs(self, clusters: Indices) -> dict[int, int]:
        """For each activity, the cluster that carries on its id, if any. No cluster gets two.

        The greatest overlaps are served first, and of equal ones that with the older activity.
        """
        claims = self.sizes * np.select([self.held, self.loose], [_HELD_CLAIM, _LOOSE_CLAIM], 1)
        width = clusters.max(initial=0) + 1
        pairs, pair = np.unique(self.activities * width + clusters, return_inverse=True)
        activities, clusters = np.divmod(
            pairs[np.argsort(-np.bincount(pair, claims), stable=True)], width
        )
        heirs: dict[int, int] = {}
        taken = set()
        for activity, cluster in zip(activities.tolist(), clusters.tolist(), strict=True):
            if activity not in heirs and cluster not in taken:
                heirs[activity] = cluster
                taken.add(cluster)
        return heirs
