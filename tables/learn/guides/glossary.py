"""The table's Turkish words. `sound` respells each for an English reader, the stress in capitals."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Term(NamedTuple):
    word: str
    sound: str
    english: str
    meaning: "StrOrPromise"


# In the order of the Turkish alphabet.
TERMS = (
    Term("açmak", "ahch-MAHK", "to open", _("To lay your first melds or pairs on the table, in 101 and 51.")),
    Term("baraj", "bah-RAHZH", "the bar", _("The least that an opening must be worth.")),
    Term("bitmek", "beet-MEK", "to finish", _("To end the hand by throwing your last spare tile.")),
    Term("ceza", "jeh-ZAH", "penalty", _("Points added for a mistake, such as throwing an okey in 101.")),
    Term("çanak", "chah-NAHK", "bowl", _("The points that everybody pays in before a deal of Çanak Okey.")),
    Term("çift", "CHEEFT", "pair", _("Two tiles alike in both colour and number.")),
    Term("çifte gitmek", "cheef-TEH geet-MEK", "to go for pairs", _("To collect pairs instead of melds.")),
    Term("deste", "des-TEH", "stock", _("The face-down tiles that everybody draws from.")),
    Term("el", "EL", "hand", _("The play from one deal to its scoring. A match has several.")),
    Term("elden", "el-DEN", "in one go", _("Opening and finishing in one turn, before anybody else opens.")),
    Term("eşli", "esh-LEE", "in partnership", _("Two against two, with partners facing each other.")),
    Term("gösterge", "gurs-tehr-GEH", "indicator", _("The face-up tile that tells you which is the okey.")),
    Term("grup", "GROOP", "set", _("One number in three or four different colours.")),
    Term("ıstaka", "uhs-TAH-kah", "rack", _("The wooden stand that holds your tiles and hides them.")),
    Term("işlek", "eesh-LEK", "playable", _("A tile that would fit a run or a set on the table.")),
    Term("işlemek", "eesh-leh-MEK", "to add", _("To put a tile on a run or a set that is already laid.")),
    Term("katlamalı", "kaht-lah-mah-LUH", "rising bar", _("Play in which each opening must beat the last.")),
    Term("okey", "oh-KAY", "okey", _("The wild tile, which gives the game its name. There are two.")),
    Term("okey atmak", "oh-KAY aht-MAHK", "to throw the okey", _("To finish with it, for a double score.")),
    Term(
        "okey çaldırmak",
        "oh-KAY chahl-duhr-MAHK",
        "to lose the okey",
        _("To have an okey that you laid taken by an opponent."),
    ),
    Term("per", "PEHR", "meld", _("A run or a set.")),
    Term("renkli", "renk-LEE", "colours", _("Play in which a red or black indicator doubles the points.")),
    Term("sahte okey", "sah-TEH oh-KAY", "false joker", _("A numberless tile that takes the okey's number.")),
    Term("seri", "seh-REE", "run", _("At least three tiles of one colour, counting up.")),
    Term("taş", "TAHSH", "tile", _("One of the 106 pieces. The word means stone.")),
    Term("tekli", "tek-LEE", "alone", _("Each of the four plays for themselves.")),
    Term("yazboz", "yahz-BOHZ", "score sheet", _("The paper on which the scores are kept.")),
)
