"""What can be said with one tap. Only the key is stored, so each reader gets their own language."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop


@dataclass(frozen=True, slots=True)
class Phrase:
    """A reaction has an emoji, which its words describe."""

    words: str
    emoji: str | None = None

    @property
    def text(self) -> str:
        return gettext(self.words)


PHRASES = {
    "thumbs_up": Phrase(gettext_noop("Thumbs up"), "👍"),
    "applause": Phrase(gettext_noop("Applause"), "👏"),
    "laughter": Phrase(gettext_noop("Laughter"), "😄"),
    "surprise": Phrase(gettext_noop("Surprise"), "😮"),
    "tears": Phrase(gettext_noop("Tears"), "😢"),
    "tea": Phrase(gettext_noop("A cup of tea"), "☕"),
    "hello": Phrase(gettext_noop("Hello!")),
    "good_luck": Phrase(gettext_noop("Good luck!")),
    "thanks": Phrase(gettext_noop("Thanks!")),
    "well_played": Phrase(gettext_noop("Well played!")),
    "so_close": Phrase(gettext_noop("So close!")),
    "sorry": Phrase(gettext_noop("Sorry!")),
    "one_moment": Phrase(gettext_noop("One moment")),
    "your_move": Phrase(gettext_noop("Your move")),
    "good_game": Phrase(gettext_noop("Good game!")),
    "one_more": Phrase(gettext_noop("One more?")),
    "goodbye": Phrase(gettext_noop("Goodbye!")),
}
