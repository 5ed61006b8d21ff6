"""The store as an RDF graph. Importing this loads no RDF library."""

from prebrief.graph.asking import run_query

__all__ = ["run_query"]
