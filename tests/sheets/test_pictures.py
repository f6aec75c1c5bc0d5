from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from rest_framework.exceptions import ValidationError

from sheets.pictures import portrait_from
from tests.sheets.images import encoded


def test_a_phones_photograph_comes_out_upright_and_bare():
    image = Image.new("RGB", (800, 800), "blue")
    image.paste("red", (0, 0, 400, 800))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Spyphone"  # turn it a quarter clockwise
    content = portrait_from(BytesIO(encoded(image, "JPEG", exif=exif))).read()
    red, _, blue = Image.open(BytesIO(content)).convert("RGB").getpixel((370, 10))
    assert red > 200 > blue
    assert b"Spyphone" not in content


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<svg onload=alert(1)>",
        encoded(Image.effect_noise((99, 99), 50), "PNG")[:200],
        encoded(Image.new("1", (8001, 8000)), "PNG"),
    ],
    ids=["empty", "svg", "cut short", "vast"],
)
def test_what_is_not_a_picture_is_refused(content):
    with pytest.raises(ValidationError):
        portrait_from(BytesIO(content))


def test_a_portrait_is_served_only_to_those_who_see_the_character(table):
    upload = SimpleUploadedFile("me.png", encoded(Image.new("RGB", (9, 9)), "PNG"))
    assert table.keeper.tap(f"/characters/{table.villain}/portrait/", file=upload).status_code == 204
    address = table.keeper.sheet(table.villain)["portrait"]
    assert table.keeper.client.get(address, headers={"Accept": "image/webp"})["Content-Type"] == "image/webp"
    assert table.player.client.get(address).status_code == 404
    assert table.player.browser.get(f"/characters/{table.villain}/portrait/").status_code == 404
    table.keeper.edit(table.villain, shown=True)
    assert table.player.client.get(address).status_code == 200
