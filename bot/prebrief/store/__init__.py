"""The record: one SQLite file. This package is the only place with SQL.

A `Store` is a connection. Each module beside it has the queries for one group of tables, as
functions that take the store first.
"""

from prebrief.store.connection import Store

__all__ = ["Store"]
