"""Reading a table from the lines that people paste."""

import pytest

from rules.core.random_tables import as_lines, from_lines
from rules.core.refusal import Refusal

WEATHER = ["Fog", "Fog", "Fog", "Rain"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Fog\n\n Rain \n", ["Fog", "Rain"]),
        ("- Fog\n- Rain", ["Fog", "Rain"]),
        ("1. Fog\r\n2. Rain", ["Fog", "Rain"]),
        ("1-3 Fog\n4 Rain", WEATHER),
        ("01–03\tFog\n04\tRain", WEATHER),
        ("1 - 3: Fog\n4 - Rain", WEATHER),
        ("1-3 Fog\nRain", WEATHER),
        ("| d4 | Weather |\n|---|---|\n| 1-3 | Fog |\n| 4 | Rain |", WEATHER),
        ("| # | Weather |\n|---|---|\n| 1-3 | Fog |\n| 4 | Rain |", WEATHER),
        ("Result\tWeather\n1-3\tFog\n4\tRain", WEATHER),
        ("| Weather |\n| :-- |\n| Fog |\n| Rain |", ["Fog", "Rain"]),
        ("| 1-3 | Fog |\n|---|---|\n| 4 | Rain |", WEATHER),
        ("1-3,Fog\n4,Rain", WEATHER),
        ("Face;Weather\n1-3;Fog\n4;Rain", WEATHER),
        ("1-2,1D6 rats\n3,A cat", ["1D6 rats", "1D6 rats", "A cat"]),
        ("1,000 rats\nA cat", ["1,000 rats", "A cat"]),
        ("Weather\n1-3 Fog\n4 Rain", WEATHER),
        ("Weather\n1. Fog\n2. Rain", ["Fog", "Rain"]),
        ("Nothing\n1-3 ghouls\n2-4 rats", ["Nothing", "1-3 ghouls", "2-4 rats"]),
        ("1 Fog, thick\nas wool\n2-3 Rain that\nnever\nends", ["Fog, thick as wool", *["Rain that never ends"] * 2]),
        ("1 ghoul\n2 cultists\na policeman", ["1 ghoul", "2 cultists", "a policeman"]),
        ("Nothing\n1 ghoul\n2 ghouls", ["Nothing", "1 ghoul", "2 ghouls"]),
        ("01-90 Fog\n91-00 Rain", ["Fog"] * 90 + ["Rain"] * 10),
        ("3 ghouls\n2 cultists", ["3 ghouls", "2 cultists"]),
        ("1 ghoul\n2 cultists\nA cat", ["1 ghoul", "2 cultists", "A cat"]),
        ("1 ghoul\nA cat\n5 cultists", ["1 ghoul", "A cat", "5 cultists"]),
        ("1D6 rats\n1 ghoul\n2D4 cultists", ["1D6 rats", "1 ghoul", "2D4 cultists"]),
        ("1D6 Weather\n1 Fog\n2 Rain", ["Fog", "Rain"]),
        ("1. Fog\n2. Rain\nHail", ["Fog", "Rain", "Hail"]),
        ("1D6 rats\nA cat", ["1D6 rats", "A cat"]),
        ("1-2 1D6 rats\n3 2-4 cats", ["1D6 rats", "1D6 rats", "2-4 cats"]),
    ],
)
def test_lines_become_one_row_for_each_side(text, rows):
    assert from_lines(text) == rows
    assert from_lines(as_lines(rows)) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-3 Fog\n\n5 Rain", "Line 3 of the table starts at 5, but 4 comes next"),
        ("1-3 Fog\n3-4 Rain", "Line 2 of the table starts at 3, but 4 comes next"),
        ("2-6 Fog\n7-12 Rain", "Line 1 of the table starts at 2, but 1 comes next"),
        ("2D6\tWeather\n2-6\tFog\n7-12\tRain", "Line 2 of the table starts at 2, but 1 comes next"),
        ("1-9999 Fog", "must end between 1 and 1,000"),
    ],
)
def test_a_gap_or_an_overlap_names_its_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        from_lines(text)
