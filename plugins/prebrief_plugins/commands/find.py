from prebrief.api import Reply, Span, UsageError, line
from prebrief.api.commands import Context, Example, command

RESULTS = 21


@command(
    "WORDS",
    Example("find seat count", shows="«seat» «count»"),
    Example('find "two-year term" from:priya', shows="Procurement approved"),
    Example("find pricing -draft after:last month", shows="«pricing»"),
    Example("find SLA in:chat", shows="with legal"),
    Example("what did Priya say about the SLA?", shows="is settled"),
    Example("find pricnig", shows='Here is "pricing"', in_help=False),
    Example("find zeppelin", shows="Nothing matches", in_help=False),
    Example("find", shows="Find what?", in_help=False),
)
def find(context: Context, words: str) -> Reply:
    """Search your mail, chat, documents and calendar.

    Use "a phrase", -not, this OR that, start* and dates such as last week.

    Narrow it with from: to: with: subject: in: after: before: on: has:attachment is:open activity:
    """
    if not words:
        raise UsageError("Find what?", "Try: find budget from:priya")
    items = context.items
    hits, corrected = items.search(words, context.limit or RESULTS)
    if not hits:
        advice = "Try fewer or other words, or say help."
        return Reply.saying(f'Nothing matches "{words[:100]}". {advice}')
    lines = [line(f'Nothing matches "{words}". Here is "{corrected}":')] if corrected else []
    for item, subject, snippet in hits:
        between = (Span(" · "),) if subject and snippet else ()
        lines.append(items.line(item, *subject, *between, *snippet))
    rows = [
        items.row(hit.item) | {"snippet": "".join(span.text for span in hit.snippet)}
        for hit in hits
    ]
    return Reply(tuple(lines), () if corrected else tuple(rows))
