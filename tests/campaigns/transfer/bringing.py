"""Sending characters to the import endpoint, and blocks that raise doubts."""

from django.core.files.uploadedfile import SimpleUploadedFile

SOUND = "Ada Pell\nSTR 50 CON 60 SIZ 60 INT 70 POW 50 DEX 50 APP 50 EDU 60 SAN 45 HP 12 Build 0\n"
MISPRINTED = "Bert Oddy\nSTR 50 CON 600 SIZ 60 INT 70\nPOW 50 DEX 50 APP 50 EDU 60 SAN 45 HP 12 Build 0\n"
UNREAD = "Vaardigheden\nLuisteren 40 Zoeken 55 Zwemmen 30\nKeeper note: owes 40 50 60\n"


def bring(table, person, **data):
    return person.send("post", f"campaigns/{table.id}/imports/", data)


def upload(table, person, *contents, **data):
    files = [SimpleUploadedFile(f"file{number}.txt", content) for number, content in enumerate(contents, 1)]
    return person.client.post(f"/api/v1/campaigns/{table.id}/imports/", {"file": files, **data})
