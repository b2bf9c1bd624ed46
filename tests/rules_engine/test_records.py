import copy
import json
from random import Random

import pytest

from rules_engine import (
    MAX_RECORD_BYTES,
    PRESETS,
    Deal,
    Rules,
    Unreadable,
    commitment,
    deal_hand,
    dump_state,
    load_state,
    read_record,
    replay,
    verify,
)

from .positions import case

JUNK = [
    None,
    True,
    -1,
    4,
    1.5,
    10**30,
    float("nan"),
    float("inf"),
    "",
    "R1",
    "\ud800\n",
    "%(x)s",
    [],
    [[]],
    {},
    {"a": 1},
]


def fault(record):
    verdict = verify(record)
    assert not verdict.ok
    return verdict.hand, verdict.move, str(verdict.error)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_deal_follows_from_the_secret_and_the_salts(preset):
    record = case(f"{preset}--whole-match")
    secret, salts = bytes.fromhex(record["deal"]["secret"]), record["deal"]["salts"]
    rules = Rules.from_dict(record["rules"])
    assert commitment(secret) == record["deal"]["commitment"]
    assert deal_hand(rules, secret, salts, 1) == Deal.from_dict(record["hands"][1])
    assert deal_hand(rules, secret, ["a", *salts[1:]], 1) != Deal.from_dict(record["hands"][1])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
def test_the_encoding_and_line_ends_make_no_difference(encoding):
    record = case("classic--plain") | {"names": ["Işık", "Çağrı"]}
    text = "\r\n" + json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == record


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\xff", "not UTF-8"),
        (b'{"format": 1,\n "rules"', "line 2"),
        (b"[1]", "not the one object"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too long"),
        (b" " * (MAX_RECORD_BYTES + 1), "over 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_record(data)


@pytest.mark.parametrize(
    ("change", "hand", "cause"),
    [
        (lambda record: record.pop("format"), None, "not a match record"),
        (lambda record: record.update(format=2), None, "format 1, not 2"),
        (lambda record: record["rules"].update(preset="rummy"), None, "'rummy'"),
        (lambda record: record["deal"].update(secret="00" * 32), None, "does not match the commitment"),
        (lambda record: record["deal"].update(secret="00"), None, "64 hexadecimal"),
        (lambda record: record["deal"].update(salts=["a,b", "", "", ""]), None, "A salt"),
        (lambda record: record["deal"].update(salts=["a", "", "", ""]), 0, "not the deal"),
        (lambda record: record["hands"][1]["stock"].reverse(), 1, "not the deal"),
        (lambda record: record["hands"][1]["stock"].pop(), 1, "all 106"),
        (lambda record: record["hands"][1]["stock"].append("F"), 1, "third F"),
        (lambda record: record["hands"][1]["racks"].reverse(), 1, "Seat 1 must be dealt 15"),
        (lambda record: record["hands"][1]["moves"].pop(), 1, "do not end it"),
        (lambda record: record["hands"][1].update(totals=[9, 9, 9, 9]), 1, "as 9, 9, 9, 9"),
        (lambda record: record["hands"][1].pop("totals"), 1, "“totals” is missing"),
        (lambda record: record["rules"].update(hands=2), 2, "match is over"),
        (lambda record: record["hands"].pop(), None, "not over"),
        (lambda record: record.update(totals=[7, -2, 1, 3]), None, "moves give 7, -2, 1, 2"),
        (lambda record: record.update(winners=[1]), None, "totals give [0]"),
        (lambda record: record.pop("winners"), None, "“winners” is missing"),
    ],
)
def test_an_altered_record_fails_where_it_was_altered(change, hand, cause):
    record = case("classic--whole-match")
    change(record)
    at_hand, at_move, error = fault(record)
    assert (at_hand, at_move) == (hand, None)
    assert cause in error


def test_a_move_after_the_hand_has_ended_is_at_fault():
    record = case("classic--whole-match")
    moves = record["hands"][0]["moves"]
    moves.append({"seat": 0, "move": "draw"})
    assert fault(record)[:2] == (0, len(moves) - 1)


def test_a_record_that_stops_between_hands_has_the_totals_before_the_ante():
    record = case("canak--whole-match")
    del record["totals"], record["winners"], record["hands"][2:]
    assert list(verify(record).totals) == record["hands"][1]["totals"]


def test_unknown_keys_and_lower_case_tiles_are_accepted():
    record = json.loads(json.dumps(case("101--take-and-open")).lower())
    for part in (record, record["rules"], record["hands"][0], record["hands"][0]["moves"][0]):
        part["note"] = {"any": "thing"}
    assert verify(record).ok


def test_names_are_read_in_either_case():
    record = json.dumps(case("101--take-and-open")).replace('"run"', '" RUN"').replace('"take"', '"Take"')
    assert verify(json.loads(record)).ok


def paths_in(value, path=()):
    yield path
    keys = value if isinstance(value, dict) else range(min(len(value), 4)) if isinstance(value, list) else ()
    for key in keys:
        yield from paths_in(value[key], (*path, key))


@pytest.mark.parametrize(
    "name", ["101--okey-from-a-run-goes-low", "classic--stock-tampered-with--refused", "51--closed-finish"]
)
def test_junk_anywhere_in_a_record_gets_a_one_line_verdict(name):
    record, random = case(name), Random(0)
    for *parents, key in list(paths_in(record))[1:]:
        for junk in random.sample(JUNK, 6):
            place = altered = copy.deepcopy(record)
            for parent in parents:
                place = place[parent]
            place[key] = junk
            assert str(verify(altered).error).isprintable()
    assert not any(verify(junk).ok for junk in JUNK)


def test_rules_keep_only_the_options_that_differ():
    rules = Rules.from_dict({"preset": "101", "rising": True, "target": 1000})
    assert rules.to_dict() == {"preset": "101", "rising": True}
    assert {name: value for name, value in rules.options.items() if value} == {
        "rising": True,
        "target": 1000,
        "hands": 40,
    }


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({}, "“preset” is missing"),
        ({"preset": "classic", "start": 100}, "“start” must be from 1 to 99, not 100"),
        ({"preset": "classic", "start": True}, "whole number"),
        ({"preset": "classic", "wrap": 0}, "true or false"),
        ({"preset": "classic", "hands": 41}, "1 to 40"),
        ({"preset": "101-rounds", "target": 500}, "“target” is not an option of 101-rounds"),
    ],
)
def test_bad_rules_are_refused_with_their_cause(rules, cause):
    with pytest.raises(ValueError, match=cause):
        Rules.from_dict(rules)


def test_a_stored_state_of_another_format_is_refused():
    with pytest.raises(Unreadable, match="format 3"):
        load_state(dump_state(replay(case("classic--plain"))) | {"format": 3})
