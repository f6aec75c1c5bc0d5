"""Making vaults, and sending them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

PDF = b"%PDF-1.4\n1 0 obj<<>>endobj\ntrailer<<>>\n%%EOF\n"
BLOCK = "STR 12 CON 14 SIZ 13 INT 15 POW 11\nDEX 10 APP 9 EDU 16 SAN 55 HP 14\n\nSkills: Spot Hidden 60%, Sneak 45%"


def picture(colour="red", kind="PNG"):
    Image.new("RGB", (12, 9), colour).save(file := BytesIO(), kind)
    return file.getvalue()


def zipped(files, top=""):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(top + path, content)
    return file.getvalue()


def unzipped(person, campaign):
    response = person.send("get", f"campaigns/{campaign}/journal.zip")
    archive = ZipFile(BytesIO(b"".join(response.streaming_content)))
    return {name: archive.read(name) for name in archive.namelist()}


def send(person, campaign, loose, headers=None, **inputs):
    files = [SimpleUploadedFile(name, it.encode() if isinstance(it, str) else it) for name, it in loose.items()]
    path = f"/api/v1/campaigns/{campaign}/journal/imports/"
    return person.client.post(path, {"file": files, **inputs}, headers=headers)


def bring(table, files, top="Vault/", campaign=None, **inputs):
    response = send(table.keeper, campaign or table.id, {"vault.zip": zipped(files, top)}, **inputs)
    assert response.status_code < 300, response.content
    return response.json()


def listed(table, campaign=None):
    rows = table.keeper.get(f"campaigns/{campaign or table.id}/journal/")["results"]
    return [table.keeper.get(f"journal/{each['id']}/") for each in rows]


def journal(table, campaign=None):
    rows = listed(table, campaign)
    found = {each["title"]: each for each in rows}
    assert len(rows) == len(found)
    return found


def causes(answer):
    return {each["path"]: each["cause"] for each in answer["skipped"]}
