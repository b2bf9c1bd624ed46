"""The four signs of collusion, each a test of one player's conduct toward another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from tables.fairplay.conduct import Chance, Choice, Conduct, as_matches
from tables.fairplay.evidence import THRESHOLD, Trial, usual_rate, weigh
from tables.fairplay.findings import Count, Example, Exhibit, Finding, Sign

REMEMBERED = timedelta(days=60)
MOST_MATCHES = 100
MOST_EXAMPLES = 8

# What is granted to an honest player, before their own record with other people is looked at.
FEEDING_ODDS = 1.5
FINISHES_LOST = 0.2
MATCHES_THROWN = 0.15
POTS_LOST = 2 / 3
MEETING_FACTOR = 2

FEWEST_FAVOURS = 2
FEWEST_POTS = 2
ONE_WAY = 3
FEWEST_MEETINGS = 15
INSEPARABLE = 0.9
SAME_TIME = timedelta(minutes=10)
SAME_SITTING = timedelta(hours=1)

History = Sequence[Conduct]


@dataclass(frozen=True, slots=True)
class Pair:
    """Two players, and the matches of each, oldest first."""

    giver: int
    taker: int
    givers: History
    takers: History
    are_friends: bool = False

    def reversed(self) -> "Pair":
        return Pair(self.taker, self.giver, self.takers, self.givers, self.are_friends)


def examine(pair: Pair, dismissed: Mapping[tuple[Sign, int], datetime] | None = None) -> Iterator[Finding]:
    """Every sign that either shows toward the other.

    `dismissed` gives, by sign and giver, the time up to which a moderator has judged their matches.
    """
    for each in (pair, pair.reversed()):
        for sign, test in _TESTS.items():
            judged = (dismissed or {}).get((sign, each.giver))
            fresh = [conduct for conduct in each.givers if judged is None or conduct.match.ended_at > judged]
            finding = test(each, fresh)
            if finding is not None and finding.weight >= THRESHOLD:
                yield finding


def _feeding(pair: Pair, fresh: History) -> Finding | None:
    """An honest player cannot see which of their like tiles the next seat needs."""

    def trial(choice: Choice) -> Trial:
        needed = FEEDING_ODDS * choice.needed
        return Trial(needed / (needed + choice.among - choice.needed), choice.fed)

    def count(matches: History) -> Count:
        return _count(choice.fed for each in matches for choice in each.play.choices)

    def exhibit(conduct: Conduct) -> Exhibit:
        fed = [choice for choice in conduct.play.choices if choice.fed]
        fed.sort(key=lambda choice: choice.needed / choice.among)
        return _exhibit(pair, conduct, count([conduct]), [Example(each.at, each.tile) for each in fed])

    shared = [each for each in fresh if each.next_player == pair.taker]
    return Finding(
        Sign.FEEDING,
        pair.giver,
        pair.taker,
        _weigh(shared, lambda each: map(trial, each.play.choices)),
        count(shared),
        count([each for each in pair.givers if each.next_player != pair.taker]),
        tuple(map(exhibit, shared)),
        expected=sum(choice.needed / choice.among for each in shared for choice in each.play.choices),
    )


def _finishes(pair: Pair, fresh: History) -> Finding | None:
    """Anybody overlooks a finish now and then, but no more often for the company that they are in."""

    def is_lost(conduct: Conduct, chance: Chance) -> bool:
        return chance.finisher not in conduct.side_of(conduct.seat)

    def is_favour(conduct: Conduct, chance: Chance) -> bool:
        return chance.finisher in conduct.side_of(conduct.match.players.index(pair.taker))

    def count(matches: History) -> Count:
        return _count(is_lost(each, chance) for each in matches for chance in each.play.chances)

    def exhibit(conduct: Conduct) -> Exhibit:
        lost = [chance for chance in conduct.play.chances if is_lost(conduct, chance)]
        examples = [Example(chance.at, favoured=is_favour(conduct, chance)) for chance in lost]
        examples.sort(key=lambda example: not example.favoured)
        return _exhibit(pair, conduct, count([conduct]), examples)

    shared = [each for each in fresh if each.opposes(pair.taker)]
    if sum(is_favour(each, chance) for each in shared for chance in each.play.chances) < FEWEST_FAVOURS:
        return None
    elsewhere = count([each for each in pair.givers if not each.opposes(pair.taker)])
    usual = usual_rate(elsewhere.hits, elsewhere.trials, FINISHES_LOST)
    weight = _weigh(shared, lambda each: (Trial(usual, is_lost(each, one)) for one in each.play.chances))
    exhibits = tuple(map(exhibit, shared))
    return Finding(Sign.FINISHES, pair.giver, pair.taker, weight, count(shared), elsewhere, exhibits)


def _chips(pair: Pair, fresh: History) -> Finding | None:
    """Chips go one way, and either the giver throws those matches or skill cannot account for it."""

    def exhibit(conduct: Conduct) -> Exhibit:
        wasted = conduct.play.wasted
        examples = [Example(at) for at in wasted if conduct.threw_match]
        return _exhibit(pair, conduct, Count(len(wasted), conduct.play.turns), examples)

    shared = [each for each in fresh if each.match.stake and each.opposes(pair.taker)]
    decided = [each for each in shared if _chips_given(each, pair.taker)]
    pots = [_chips_given(each, pair.taker) > 0 for each in decided]
    if pots.count(True) < max(FEWEST_POTS, ONE_WAY * pots.count(False)):
        return None
    elsewhere = _count(each.threw_match for each in pair.givers if not each.opposes(pair.taker))
    usual = usual_rate(elsewhere.hits, elsewhere.trials, MATCHES_THROWN)
    theirs, own = _winning_rate(pair.takers, pair.giver), _winning_rate(pair.givers, pair.taker)
    by_skill = max(POTS_LOST, theirs / (theirs + own))
    weight = max(
        _weigh(shared, lambda each: [Trial(usual, each.threw_match)]),
        _weigh(decided, lambda each: [Trial(by_skill, _chips_given(each, pair.taker) > 0)]),
    )
    count = _count(each.threw_match for each in shared)
    return Finding(Sign.CHIPS, pair.giver, pair.taker, weight, count, elsewhere, tuple(map(exhibit, shared)))


def _together(pair: Pair, fresh: History) -> Finding | None:
    """The giver hardly plays for stakes without the taker, though there were others to play with.

    Friends sit together on purpose and say so. Their play is still tested by the other three signs.
    """
    staked = [each for each in fresh if each.match.stake]
    shared = [each for each in staked if pair.taker in each.match.players]
    if pair.are_friends or len(shared) < max(FEWEST_MEETINGS, INSEPARABLE * len(staked)):
        return None
    meetings = list(_meetings(pair, staked))
    count = _count(trial.hit for trial in meetings)
    if count.hits < FEWEST_MEETINGS:
        return None
    return Finding(
        Sign.TOGETHER,
        pair.giver,
        pair.taker,
        weigh([Trial(min(MEETING_FACTOR * chance, 1), hit)] for chance, hit in meetings),
        count,
        Count(len(staked) - len(shared), len(staked)),
        tuple(_exhibit(pair, each, Count(), []) for each in shared),
        expected=sum(trial.chance for trial in meetings),
    )


def _meetings(pair: Pair, staked: History) -> Iterator[Trial]:
    """Each time that both looked for the same game at once, with the chance of landing at one table."""
    parted_at = None
    for match in (each.match for each in staked):
        has_met = pair.taker in match.players
        # Play again tends to seat the same people, so that is one meeting and not several.
        is_new = parted_at is None or match.started_at - parted_at > SAME_SITTING
        if has_met:
            parted_at = match.ended_at
        was_there = has_met or any(
            (other.match.preset, other.match.tier, other.match.to_a_match)
            == (match.preset, match.tier, match.to_a_match)
            and abs(other.match.started_at - match.started_at) <= SAME_TIME
            for other in pair.takers
        )
        if is_new and was_there:
            company = max(sum(player is not None for player in match.players) - 1, 1)
            yield Trial(company / max(match.crowd - 1, company), has_met)


def _weigh(history: History, trials: Callable[[Conduct], Iterable[Trial]]) -> float:
    """Five hands of a running table can show no more than one match can."""
    return weigh([trial for each in match for trial in trials(each)] for match in as_matches(history))


def _chips_given(conduct: Conduct, taker: int) -> int:
    """The part of one's stake that went to the other, where just one of the two was paid."""
    match = conduct.match
    taker_was_paid = match.players.index(taker) in match.paid
    return (taker_was_paid - conduct.was_paid) * (match.stake // max(len(match.winners), 1))


def _winning_rate(history: History, without: int) -> float:
    """Drawn toward one in four while the matches are few."""
    won = _count(each.seat in each.match.winners for each in history if without not in each.match.players)
    return (won.hits + 1) / (won.trials + 4)


def _count(hits: Iterable[bool]) -> Count:
    listed = list(hits)
    return Count(sum(listed), len(listed))


def _exhibit(pair: Pair, conduct: Conduct, count: Count, examples: list[Example]) -> Exhibit:
    match = conduct.match
    shown = tuple(sorted(examples[:MOST_EXAMPLES], key=lambda example: example.at))
    chips = _chips_given(conduct, pair.taker)
    return Exhibit(match.table, match.preset, match.ended_at, count, chips, conduct.walked_out, shown)


_TESTS: Mapping[Sign, Callable[[Pair, History], Finding | None]] = {
    Sign.FEEDING: _feeding,
    Sign.FINISHES: _finishes,
    Sign.CHIPS: _chips,
    Sign.TOGETHER: _together,
}
