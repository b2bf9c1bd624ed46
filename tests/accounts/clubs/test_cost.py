from benchmarks import clubs_site


def test_a_club_of_a_thousand_members_and_a_hundred_events_opens_in_as_many_queries_as_a_small_one(world):
    small, large = (clubs_site.fill(*size) for size in (clubs_site.SMALL, clubs_site.LARGE))
    for _first_and_later_visits in range(2):
        assert clubs_site.read(*small)[1] == clubs_site.read(*large)[1]
