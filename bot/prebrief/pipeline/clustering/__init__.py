"""Keeps every analysed item in an activity. docs/activities.md gives the method."""

from prebrief.pipeline.clustering.clusterer import PRIORS, Clusterer

__all__ = ["PRIORS", "Clusterer"]
