"""A finding in words that a moderator can weigh."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from rules_engine import PRESETS
from rules_engine.tiles import Tile, in_words
from tables.fairplay.findings import Example, Exhibit, Finding, Sign


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Row:
    exhibit: Exhibit
    game: str
    hands: list[Link]


@dataclass(frozen=True, slots=True)
class Case:
    """`counted` heads the column of each match's count, and is empty where there is none."""

    facts: list[str]
    caution: str
    counted: str
    rows: list[Row]


def case_for(finding: Finding, giver: str, taker: str) -> Case:
    exhibits = finding.exhibits
    figures = {
        "giver": giver,
        "taker": taker,
        "matches": len(exhibits),
        "hits": finding.count.hits,
        "trials": finding.count.trials,
        "expected": round(finding.expected),
        "other_hits": finding.elsewhere.hits,
        "other_trials": finding.elsewhere.trials,
        "given": sum(each.chips for each in exhibits if each.chips > 0),
        "returned": -sum(each.chips for each in exhibits if each.chips < 0),
    }
    claim, comparison, caution, counted = _sentences(finding.sign)
    facts = [claim, comparison if finding.elsewhere.trials else _("There is no other play to compare with.")]
    if figures["given"] or figures["returned"]:
        facts.append(
            _(
                "In these matches %(given)s chips of %(giver)s's stakes went to %(taker)s, "
                "and %(returned)s went the other way."
            )
        )
    rows = [
        Row(each, _(PRESETS[each.preset].title), [_link(each, example) for example in each.examples])
        for each in reversed(exhibits)
    ]
    return Case([fact % figures for fact in facts], caution, counted, rows)


def _sentences(sign: Sign) -> tuple[str, str, str, str]:
    """What was seen, the same with other people, how it might be innocent, and what a row counts."""
    return {
        Sign.FEEDING: (
            _(
                "On %(trials)s turns, some but not all of the tiles that %(giver)s could as easily have "
                "thrown were needed by %(taker)s, in the next seat. %(giver)s threw a needed one %(hits)s "
                "times. Somebody who could not see that rack would have done so about %(expected)s times."
            ),
            _("With others in the next seat, it was %(other_hits)s times in %(other_trials)s."),
            _("Look for discards that only make sense to somebody who knows the next rack."),
            _("Needed tiles thrown"),
        ),
        Sign.FINISHES: (
            _(
                "Playing against %(taker)s, %(giver)s could have finished %(trials)s hands, and let "
                "%(hits)s of them go. Waiting to finish with the okey is not counted."
            ),
            _("In other matches, it was %(other_hits)s of %(other_trials)s."),
            _("A beginner overlooks finishes too, but does so whoever is at the table."),
            _("Finishes let go"),
        ),
        Sign.CHIPS: (
            _(
                "%(giver)s keeps losing chips to %(taker)s, and threw %(hits)s of their %(trials)s staked "
                "matches, by walking out or by wasting turns: breaking melds, throwing okeys, taking "
                "needless penalties or not opening."
            ),
            _("Of other matches, %(giver)s threw %(other_hits)s in %(other_trials)s."),
            _("A weak player loses to a strong friend, and a poor connection looks like walking out."),
            _("Turns wasted"),
        ),
        Sign.TOGETHER: (
            _(
                "On %(trials)s separate occasions %(giver)s and %(taker)s looked for the same staked game "
                "at the same time, and on %(hits)s they sat at one table. Among the people who were "
                "playing then, chance would have brought that about %(expected)s times."
            ),
            _("%(giver)s played %(other_hits)s of %(other_trials)s staked matches without %(taker)s."),
            _("This says nothing of how they play. They may be friends who have not said so on the site."),
            "",
        ),
    }[sign]


def _link(exhibit: Exhibit, example: Example) -> Link:
    hand, move = example.at
    names = {"hand": hand + 1, "move": move + 1}
    if example.tile:
        tile = in_words(Tile(example.tile)).render(_)
        text = _("Hand %(hand)s: %(tile)s") % (names | {"tile": tile})
    elif example.favoured:
        text = _("Hand %(hand)s, which the other then won") % names
    else:
        text = _("Hand %(hand)s, move %(move)s") % names
    return Link(text, f"{reverse('replay', args=[exhibit.table])}?hand={hand}&move={move}")
