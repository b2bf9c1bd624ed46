"""Ordinary names and faces for bots."""

import random
import secrets
from collections.abc import Collection
from string import ascii_uppercase

from accounts import faces
from accounts.models import User
from accounts.names import name_key
from tables.models import Control, Seat, Table

WOMEN = (  # noqa: SIM905
    "Aslı Aylin Ayşe Canan Ceren Derya Ebru Ece Elif Emel Esra Fatma Filiz Gönül Gül Hale İpek Leyla "
    "Melek Meral Nazlı Nermin Nur Özge Pınar Selin Sema Sevgi Sibel Şule Tülay Yasemin Zehra Zeynep"
).split()
MEN = (  # noqa: SIM905
    "Ahmet Ali Barış Berk Burak Can Cem Deniz Emre Engin Erol Ferit Hakan Hasan İlker Kemal Kerem "
    "Mehmet Mert Murat Oğuz Orhan Ömer Selim Serkan Sinan Tarık Tolga Ufuk Yusuf"
).split()
FIRST_NAMES = WOMEN + MEN
TRIED_AT_ONCE = 8


def free_name(at_the_table: Collection[str]) -> str:
    """A name that no member has, so that a bot is never taken for one of them."""
    ending = ""
    while True:
        names = {name_key(name + ending): name + ending for name in random.sample(FIRST_NAMES, TRIED_AT_ONCE)}
        taken = set(User.objects.filter(name_key__in=names).values_list("name_key", flat=True))
        for key, name in names.items():
            if key not in taken and name not in at_the_table:
                return name
        ending = (ending or " ") + random.choice(ascii_uppercase)


def new_bot(table: Table, number: int, seats: Collection[Seat]) -> Seat:
    """An unsaved seat, with a name and a face such as a person might have, and that nobody there has."""
    name = free_name({seat.name for seat in seats})
    worn = {part for seat in seats for part in faces.parts_of(seat.face)}
    pictures = faces.MASCOTS | (faces.WOMEN if name.split()[0] in WOMEN else faces.MEN)
    picture, colour = (
        secrets.choice([each for each in choices if each not in worn])
        for choices in (pictures, faces.COLOURS)
    )
    face = faces.face_of(picture, colour)
    return Seat(table=table, number=number, name=name, face=face, control=Control.BOT)
