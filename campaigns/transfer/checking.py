"""All that can be asked of an export before anything is written, which is when other tables have to wait."""

import json
from io import BytesIO

import msgspec

from campaigns.story import Story
from campaigns.transfer import shapes
from rules.creation import mortal
from rules.refusal import Refusal
from rules.sentences import sentence
from rules.world import World
from sheets.formats import own
from sheets.pictures import as_stored


def checked(content: bytes) -> shapes.CampaignExport:
    """Its sheets come back as values, and its pictures as we would store them."""
    if (encoding := json.detect_encoding(content)) != "utf-8":  # as Notepad or PowerShell may have saved it
        content = content.decode(encoding, "replace").encode()
    if b'"endtimes-' not in content:
        raise Refusal("That is not a campaign that Endtimes exported. Characters come in under Files, in a campaign.")
    heading = own.converted(content, own.Heading)
    own.require_known(heading.format)
    if heading.type != "endtimes-campaign":
        raise Refusal("This export holds characters, and no campaign. Characters come in under Files, in a campaign.")
    export = own.converted(content, shapes.CampaignExport)
    world = own.world_of(export)
    export.pictures = {key: as_stored(BytesIO(picture)) for key, picture in export.pictures.items()}
    for index, each in enumerate(export.characters):
        if not each.whole and world.storyteller and isinstance(each.sheet, dict):
            glimpse = {key: each.sheet.get(key) for key in ("name", "description", "portrait")}
            each.sheet = msgspec.to_builtins(mortal.blank("", draft=False)) | glimpse
        each.sheet = own.checked(each.sheet, world, f"$.characters[{index}].sheet")
    latest, ids = 0, set()
    for index, raw in enumerate(export.events):
        logged = own.converted(raw, shapes.Logged, where := f"$.events[{index}]")
        if not latest < logged.seq <= export.seq or logged.id in ids:
            raise Refusal(f"The export is damaged: `{where}` is out of order.")
        _require_readable(logged.story, world, where)
        latest = logged.seq
        ids.add(logged.id)
    return export


def _require_readable(story: Story, world: World, where: str) -> None:
    for result in (story.result, *(part.result for part in story.parts)):
        own.converted(result, shapes.Figures, f"{where}.story")
    if {step.whose for step in story.steps} - {None, *(part.id for part in story.parts)}:
        raise Refusal(f"The export is damaged: `{where}` has a step about someone who is not in it.")
    try:
        for step in story.steps:
            sentence(step, world)
    except (LookupError, ValueError, TypeError):
        raise Refusal(f"The export is damaged: `{where}` has a step that cannot be read.") from None
