"""A club's links. Each leads into the club, and perhaps on to one of its pages."""

from accounts.models import Club, ClubLink


def link_to(club: Club, path: str = "", title: str = "") -> ClubLink:
    """The one link that leads on to this page, made if there is none."""
    return ClubLink.objects.update_or_create(club=club, path=path, defaults={"title": title})[0]
