"""Whole working weeks, through the real formats and models."""

from collections import defaultdict

from tests.briefing.scenario import FILES, Scenario, name_of, refers

# The models err on a few sentences, so most measures have a floor and not a fixed answer.
FLOORS = {
    "send": 1.0,
    "exact quotations": 1.0,
    "related": 0.95,
    "unrelated": 0.95,
    "open": 0.85,
    "not open": 0.95,
    "shown rightly": 0.82,
}


def checks(scenario, expected, brief):
    """The measure, the case, and whether it holds."""
    yield "send", expected["tag"], bool(brief and brief.send) == expected["send"]
    if brief is None:
        return

    def is_related(reference):
        return any(refers(reference, each.item) for each in brief.related)

    def shown(reference):
        return [x for x in brief.open_items if refers(reference, x.item, x.action.quote)]

    for field, holds in {
        "related": is_related,
        "unrelated": lambda reference: not is_related(reference),
        "not_open": lambda reference: not shown(reference),
    }.items():
        for kind, references in expected.get(field, {}).items():
            yield from ((field.replace("_", " "), f"{kind} {x}", holds(x)) for x in references)
    allowed = [each for reference in expected.get("optional", ()) for each in shown(reference)]
    for kind, who, reference in expected.get("open", ()):
        right = [
            each for each in shown(reference) if each.debtor.address in scenario.addresses(who)
        ]
        allowed += right[:1]
        yield "open", f"{kind} {reference}", bool(right)
    for each in brief.open_items if expected["send"] else ():
        yield "shown rightly", f"{name_of(each.item)}: {each.action.quote}", each in allowed
        yield "exact quotations", name_of(each.item), each.action.quote in each.item.own_text


def play(files, tmp_path_factory):
    found = defaultdict(list)
    for file in files:
        scenario = Scenario(file)
        for expected, brief in scenario.play(tmp_path_factory.mktemp(file.stem)):
            for measure, case, holds in checks(scenario, expected, brief):
                found[measure].append((f"{file.stem}: {case}", holds))
    return found


def assert_floors(results):
    for measure, floor in FLOORS.items():
        misses = [case for case, holds in results[measure] if not holds]
        assert 1 - len(misses) / len(results[measure]) >= floor, "\n".join([measure, *misses])


def test_the_scenarios_that_the_rules_were_developed_on(tmp_path_factory):
    assert_floors(play(FILES, tmp_path_factory))


def test_the_held_out_scenarios(tmp_path_factory):
    """Mending a fault that only these show would spend them: write new ones then."""
    files = sorted(FILES[0].parent.glob("held-out/*.toml"))
    assert_floors(play(files, tmp_path_factory))
