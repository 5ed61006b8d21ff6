"""What activities are called."""

from prebrief.store.connection import Store
from prebrief.store.rows import bare_subject


def name_of(store: Store, activity: int) -> str:
    query = (
        "SELECT coalesce((SELECT title FROM activity_titles WHERE activity = ?1),"
        " (SELECT name FROM activity_names WHERE activity = ?1),"
        " (SELECT subject FROM memberships JOIN items ON id = memberships.item"
        " JOIN texts ON texts.item = id WHERE activity = ?1 AND NOT encrypted AND subject != ''))"
    )
    return bare_subject(store.value(query, activity) or "")[0] or f"Activity {activity}"
