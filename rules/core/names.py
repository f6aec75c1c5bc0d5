"""Names for characters who are made by chance."""

from random import Random

GIVEN = (
    "Adaeze", "Anselm", "Bao", "Dagny", "Emeka", "Farid", "Hana", "Ilse", "Imre", "Joaquin", "Kaveh", "Leilani",
    "Marek", "Noor", "Odile", "Priya", "Rafael", "Saoirse", "Tomasz", "Wren", "Yusuf", "Zofia",
)  # fmt: skip


FAMILY = (
    "Achterberg", "Banerjee", "Castellan", "Dunmore", "Eze", "Fujita", "Galloway", "Haddad", "Ivanec", "Kowal",
    "Lindqvist", "Mbeki", "Nakamura", "Okoro", "Quist", "Reyes", "Sandoval", "Thorne", "Vasko", "Whitlock",
)  # fmt: skip


def random_name(draw: Random) -> str:
    return f"{draw.choice(GIVEN)} {draw.choice(FAMILY)}"
