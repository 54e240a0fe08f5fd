import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from rules.formats.list_file.schema import DetachmentSpec, ListSpec, PickSpec


def with_unit(**fields):
    return {"detachments": [{"name": "Scout", "units": [{"name": "Hunter", **fields}]}]}


def read(starter_games, content):
    if isinstance(content, dict):
        content = json.dumps({"faction": "Space Marines"} | content).encode()
    return read_list(content, lambda *_: starter_games["epic"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" ", "The file is empty"),
        (b"\x81\xff\x8d", "not text"),
        pytest.param(b" " * 20_000_001, "over 20 MB", id="huge"),
        (b'{"name": "Rai', "it is cut off at line 1"),
        (b'{"name": "a"\n "limit": 1}', "line 2, column 2"),
        (b'{"name": "a",}', "trailing comma"),
        (b"// mine\n{}", "cannot have the comment at line 1"),
        (b"```json\n{}\n```", "Markdown fence"),
        ("{“name”: 1}".encode(), "straight double quote"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "nests deeper"),
        (b'{"limit": 1, "limit": 2}', "“limit” is given twice"),
        (b'{"limit": NaN}', "NaN is not a number"),
        (b'{"limit": 1e999}', "out of range"),
        (b'{"limit": ' + b"9" * 5000 + b"}", "number too long"),
        (b"{}", "names no faction. The choices are Cursed Founding"),
        ({"format": 2}, "has format 2"),
        ({"faction": "Space Marine"}, "Did you mean Space Marines"),
        ({"name": "a\0b"}, "character that is not valid"),
        ({"name": "a" * 201}, "name of the list is too long"),
        ({"limit": -1}, "from 0 to 10,000,000, not -1"),
        ({"limit": 10**400}, "out of range"),
        ({"limit": "NaN"}, "from 0 to 10,000,000, not NaN"),
        ({"limit": "1e999999999"}, "from 0 to 10,000,000"),
        ({"limit": "1,500"}, 'must be a number, not "1,500"'),
        ({"limits": {"gold": 5}}, "no such cost"),
        ({"limits": {"pts": []}}, "“limits” in the list must be like"),
        ({"triggers": {"Khorne": ["1/0"]}}, "must be like 0, 1 or 1/2"),
        ({"triggers": {"Khorne": ["2"]}}, "must be from 0 to 1"),
        ({"detachment": []}, "Did you mean “detachments”"),
        ({"a - at `$.b`": 1}, "is not a field of the list"),
        ({"detachments": "Scout"}, "must be a list in"),
        ({"detachments": [3]}, "must be a name or an object"),
        ({"detachments": [{}]}, "no “name” in item 1 of detachments"),
        ({"detachments": [{"name": "Scout", "count": 2}]}, "once for each copy"),
        ({"detachments": [{"name": "Scout", "faction": "Orks"}]}, "no faction called “Orks”"),
        ({"detachments": [{"name": "Scout", "slots": {"a": {"label": 3}}}]}, "“slots” in “Scout”"),
        ({"detachments": [{"name": "Scout", "ref": "a"}] * 2}, "“a” is used twice"),
        ({"detachments": ["Scout"] * 5001}, "at most 5,000"),
        (with_unit(count=-1), "count of “Hunter” must be a whole number from 0 to 9,999, not -1"),
        (with_unit(count=10**6), "not 1000000"),
        (with_unit(count=True), "not true"),
        (with_unit(size=2.5), "size of “Hunter” must be a whole number"),
        (with_unit(option=[]), "Did you mean “options”"),
        (with_unit(joins=2), "joins of “Hunter” must be text"),
        (with_unit(assigned={"joins": ["d1"]}), "not of its “assigned”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(starter_games, content, cause):
    with pytest.raises(InputError) as refusal:
        read(starter_games, content)
    assert cause in str(refusal.value)
    assert len(str(refusal.value)) < 250


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "d1", "NaN"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("label"), inner),
    max_leaves=3,
)


def fields_of(spec):
    return st.dictionaries(st.sampled_from(spec.__struct_fields__), VALUES, max_size=1)


@given(fields_of(ListSpec), fields_of(DetachmentSpec), fields_of(PickSpec))
def test_any_value_in_any_field_is_read_or_refused(starter_games, top, detachment, unit):
    content = {"detachments": [with_unit(**unit)["detachments"][0] | detachment]} | top
    with contextlib.suppress(InputError):
        army, game, _ = read(starter_games, content)
        assert json.dumps(evaluate(army, game).as_json(), allow_nan=False)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"postings": {"a": {"first_turn": 0}}}, "plan.postings.first_turn .* of at least 1"),
        ({"postings": {"a": {"rolls": [0]}}}, "plan.postings.rolls .* of at least 1"),
        ({"postings": {"a": {"rols": []}}}, "unknown field “rols”"),
        ({"question": {"turn": 0}}, "plan.question.turn .* of at least 1"),
        ([], "setting plan cannot be used"),
    ],
)
def test_a_bad_setting_is_named_with_its_bound(starter_games, plan, cause):
    with pytest.raises(InputError, match=cause):
        read(starter_games, {"plan": plan})
