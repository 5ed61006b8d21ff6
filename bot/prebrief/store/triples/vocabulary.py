"""Every predicate of the graph, in the Nepomuk vocabularies. `pb:` is for what they lack.

Whatever comes from an item is read through `items`, so a concealing store leaves it out.
"""

from collections.abc import Iterator

from prebrief.store.index import Facet
from prebrief.store.triples.relation import Relation, Rows, Sort, Value

_ITEM = Value(Sort.ITEM, ("items.key",))
_ITEMS = Rows(_ITEM, "items")
_TEXTS = _ITEMS.joined("texts ON texts.item = items.id")
_MAIL, _CHAT = "items.kind = 'mail'", "items.kind = 'chat'"
_MESSAGE = "items.kind IN ('mail', 'chat')"
_DOCUMENT, _NOTE = "items.kind = 'document'", "items.kind = 'note'"
_PERSON_ID = "coalesce(addresses.person, addresses.id)"
_PERSON = Value(Sort.PERSON, (_PERSON_ID,), "(addresses.person = :given OR addresses.id = :given)")
_ANY_ROLE = Facet.FROM + Facet.TO + Facet.CC


def _indexed(words: str) -> str:
    return f"items.id IN (SELECT rowid FROM search WHERE search MATCH {words})"


def _address_in(role: Facet, column: str) -> Value:
    return Value(Sort.ADDRESS, (column,), _indexed(f"address_words('{role}', :given)"))


def _items() -> Iterator[Relation]:
    yield _ITEMS.is_a("nie:InformationElement")
    yield _ITEMS.text("nie:identifier", "items.source_id")
    yield _ITEMS.text("nie:url", "items.link")
    yield _ITEMS.has("nie:contentCreated", Value(Sort.MOMENT, ("items.date",)))
    yield _TEXTS.text("nie:title", "texts.subject")
    yield _TEXTS.text("nie:plainTextContent", "texts.own")
    yield _ITEMS.where(_DOCUMENT).is_a("nfo:Document")
    yield _ITEMS.where(_NOTE).is_a("pimo:Note")
    parties = "printf('[%d,%s,%s]', items.sender, items.to_addresses, items.cc_addresses)"
    yield _ITEMS.joined(
        f"json_tree({parties}) AS party CROSS JOIN addresses ON addresses.id = party.atom",
        repeats=True,
    ).has("nao:isRelated", _PERSON._replace(finder=_indexed("person_words(:given)")))


def _messages() -> Iterator[Relation]:
    messages, mail, chat = _ITEMS.where(_MESSAGE), _ITEMS.where(_MAIL), _ITEMS.where(_CHAT)
    yield mail.is_a("nmo:Email")
    yield chat.is_a("nmo:IMMessage")
    yield mail.text("nmo:messageId", "items.source_id", "items.name = name_of('', :given)")
    yield _TEXTS.where(_MESSAGE).text("nmo:messageSubject", "texts.subject")
    yield messages.has("nmo:sentDate", Value(Sort.MOMENT, ("items.date",)))
    yield messages.has("nmo:messageFrom", _address_in(Facet.FROM, "items.sender"))
    for rows, predicate, column, role in (
        (mail, "nmo:emailTo", "to_addresses", Facet.TO),
        (mail, "nmo:emailCc", "cc_addresses", Facet.CC),
        (chat, "nmo:messageRecipient", "to_addresses", Facet.TO),
    ):
        parties = rows.joined(f"json_each(items.{column}) AS party", repeats=True)
        yield parties.has(predicate, _address_in(role, "party.value"))
    yield messages.has("pb:thread", Value(Sort.THREAD, ("items.thread",)))
    yield messages.text("pb:origin", "items.origin")
    yield chat.text("pb:room", "items.room")

    children = Rows(
        _ITEM,
        "items JOIN answers ON answers.item = items.id"
        " JOIN items AS parent ON parent.name = answers.name AND parent.id != items.id",
        "answers.name = name_of(items.room, coalesce(json_extract(items.parents, '$[0]'), ''))",
    )
    parent = Value(Sort.ITEM, ("parent.key",))
    yield children.where(_MESSAGE).has("nmo:inReplyTo", parent)
    yield children.where(_DOCUMENT).has("nie:isPartOf", parent)

    attachment = Value(Sort.ATTACHMENT, ("items.key", "attached.key"))
    attached = _TEXTS.joined("json_each(texts.attachments) AS attached")
    yield attached.has("nmo:hasAttachment", attachment)
    yield attached._replace(subject=attachment).is_a("nfo:Attachment")
    yield attached._replace(subject=attachment).text("nfo:fileName", "attached.value")


def _events() -> Iterator[Relation]:
    events = Rows(_ITEM, "items", "items.id IN (SELECT item FROM events)")
    described = events.joined("texts ON texts.item = items.id")
    yield events.is_a("ncal:Event")
    yield events.text("ncal:uid", "items.source_id")
    yield described.text("ncal:summary", "texts.subject")
    yield described.text("ncal:description", "texts.own")

    start = Value(Sort.TIME, ("items.key",))
    yield events.has("ncal:dtstart", start)
    yield events._replace(subject=start).is_a("ncal:NcalDateTime")
    yield events._replace(subject=start).has("ncal:dateTime", Value(Sort.MOMENT, ("items.date",)))

    guests = events.joined("json_each(items.to_addresses) AS party", repeats=True)
    for rows, sort, column in (
        (events.where("items.sender IS NOT NULL"), Sort.ORGANIZER, "items.sender"),
        (guests, Sort.ATTENDEE, "party.value"),
    ):
        role = Value(sort, ("items.key", column))
        roles = rows._replace(subject=role)
        yield rows.has(f"ncal:{sort}", role)
        yield roles.is_a(f"ncal:{sort.title()}")
        known = roles.joined(f"addresses ON addresses.id = {column}", repeats=True)
        yield known.has("ncal:involvedContact", _PERSON._replace(finder=""))


def _meetings() -> Iterator[Relation]:
    meetings = Rows(
        Value(Sort.MEETING, ("items.key", "starts")),
        "occurrences JOIN items ON items.id = event",
        "starts BETWEEN :since AND :until",
        repeats=True,
    )
    yield meetings.is_a("pimo:Meeting")
    yield meetings.has("pimo:occurrence", _ITEM)
    yield meetings.has("pb:starts", Value(Sort.MOMENT, ("starts",)))
    yield meetings.has("pb:ends", Value(Sort.MOMENT, ("ends",)))
    yield meetings.text("nao:prefLabel", "json_extract(details, '$.title')")
    yield meetings.text("ncal:location", "json_extract(details, '$.location')")
    yield meetings.text("nie:url", "json_extract(details, '$.link')")


def _people() -> Iterator[Relation]:
    people = Rows(_PERSON, "addresses", repeats=True)
    address = Value(Sort.ADDRESS, ("addresses.id",))
    yield people.is_a("nco:PersonContact")
    yield people.text("nco:fullname", "coalesce(contact_name, name)")
    yield people.has("nco:hasContactMedium", address)
    # A JID looks like a mail address, so only its use tells them apart, and it may be both.
    used = (
        "EXISTS (SELECT 1 FROM search WHERE search MATCH"
        f" address_words('{_ANY_ROLE}', addresses.id) || ' {{}} ' || kind_word('chat'))"
    )
    like_mail, in_chat, elsewhere = "address LIKE '_%@%'", used.format("AND"), used.format("NOT")
    for condition, name, predicate in (
        (f"{like_mail} AND (NOT {in_chat} OR {elsewhere})", "EmailAddress", "nco:emailAddress"),
        (f"(NOT {like_mail} OR {in_chat})", "IMAccount", "nco:imID"),
    ):
        addresses = Rows(address, "addresses", condition)
        yield people.where(condition).has(f"nco:has{name}", address)
        yield addresses.is_a(f"nco:{name}")
        yield addresses.text(predicate, "address")


def _terms() -> Iterator[Relation]:
    text = "json_extract(term.value, '$[0]')"
    tagged = "items.id IN (SELECT rowid FROM tagged WHERE tagged MATCH term_word(:given))"
    term = Value(Sort.TERM, (text,), tagged)
    uses = _ITEMS.joined("analyses ON analyses.item = items.id").joined("json_each(terms) AS term")
    yield uses.has("nao:hasTag", term)
    # One use shows that a term exists, however common it is.
    newest = (
        "items.id = (SELECT shown.id FROM tagged CROSS JOIN items AS shown"
        " ON shown.id = tagged.rowid WHERE tagged MATCH term_word(:given)"
        " ORDER BY tagged.rowid DESC LIMIT 1)"
    )
    terms = uses._replace(subject=term._replace(finder=newest), repeats=True)
    yield terms.is_a("nao:Tag")
    yield terms.text("nao:prefLabel", text, newest)


def _actions() -> Iterator[Relation]:
    actions = Rows(
        Value(Sort.ACTION, ("items.key", "starts", "ends", "actions.kind")),
        "actions JOIN items ON items.id = actions.item",
    )
    quotes = actions.joined("texts ON texts.item = items.id")
    yield actions.is_a("tmo:Task")
    yield actions.has("tmo:taskSource", _ITEM)
    yield quotes.text("tmo:taskName", "substr(own, starts + 1, ends - starts)")
    yield actions.has("tmo:dueDate", Value(Sort.DATE, ("due",)))
    yield actions.text("pb:actionClass", "actions.kind")


def _activities() -> Iterator[Relation]:
    members = "memberships JOIN items ON items.id = memberships.item"
    activities = Rows(
        Value(Sort.ACTIVITY, ("activities.id",)),
        "activities",
        f"EXISTS (SELECT 1 FROM {members} WHERE activity = activities.id)",
    )
    yield activities.is_a("pimo:Project")
    yield activities.text("nao:prefLabel", "activity_name(activities.id)")
    yield Rows(_ITEM, members).has("pimo:partOf", Value(Sort.ACTIVITY, ("activity",)))


RELATIONS = (
    *_items(),
    *_messages(),
    *_events(),
    *_meetings(),
    *_people(),
    *_terms(),
    *_actions(),
    *_activities(),
)
