from prebrief.api import Reply, UsageError, line
from prebrief.api.commands import Context, Example, clipped, command


@command(
    "QUERY",
    Example("sparql SELECT ?s WHERE { ?m nmo:messageSubject ?s } ORDER BY ?s LIMIT 5", shows="s: "),
    Example("sparql ASK { ?task tmo:taskSource ?item }", shows="answer: true"),
    Example("sparql DELETE WHERE { ?s ?p ?o }", shows="read-only", in_help=False),
    Example("sparql", shows="Add a query", in_help=False),
)
def sparql(context: Context, words: str) -> Reply:
    """Run a read-only SPARQL query. The Nepomuk prefixes are predefined."""
    if not words:
        raise UsageError("Add a query.", "Say help sparql for an example.")
    rows = context.sparql(words)
    if not rows:
        return Reply.saying("No rows. Try fewer patterns.")
    lines = (
        line(" · ".join(f"{name}: {clipped(value, 200)}" for name, value in row.items()))
        for row in rows
    )
    return Reply(tuple(lines), tuple(rows))
