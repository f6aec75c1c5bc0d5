"""The fields of the dot sanity track."""

from rest_framework.serializers import BooleanField, CharField, ListField

from sheets.fields import MOST_STORED_ROWS, Row, Strict, derived, flag, number, rows, short_name


class RatingSerializer(Row):
    name = short_name()
    dots = number(0, 10)


class DerangementSerializer(RatingSerializer):
    dots = number(1, 5)
    breadth = derived(CharField, help_text="How much sets it off, at this many dots.")
    severity = derived(CharField)
    difficulty = derived(help_text="To resist it or to cure it.")
    linked_to = derived(ListField, child=CharField())


class WillpowerSerializer(Strict):
    permanent = number(1, 10)
    temporary = number(0, 10)


class DotSanitySerializer(Strict):
    permanent = number(0, 10)
    temporary = number(0, 10, help_text="0 breaks the mind.")
    humanity = number(0, 10, help_text="At 0 a mortal loses a P.S. and returns to 1.")
    foul = flag(help_text="A foul inner presence, which can stay at Humanity 0.")
    willpower = WillpowerSerializer(required=False)
    lores = rows(RatingSerializer)
    derangements = rows(DerangementSerializer)
    dots_owed = number(0, MOST_STORED_ROWS)
    max_temporary = derived()
    out_of_play = derived(BooleanField)
