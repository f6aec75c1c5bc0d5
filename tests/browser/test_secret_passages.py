from playwright.sync_api import expect

from tests.browser.people import PHONE, fits

TEXT = """---
tags: [mill]
---
The wheel turns, %% though the race is *dry* %% and the door stands open.

> [!warning] Mind the floor
> It is rotten.

- [x] A rope
- [ ] A lamp

> [!secret] Below
> The miller waits.

## GM notes
He cannot swim.
"""


def test_a_keeper_previews_shares_and_reveals_and_the_player_gets_no_more(evening):
    keeper, player = evening.keeper, evening.join("Ana")
    kim = evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())
    written = kim.post("campaigns/1/actions/write-entry/", json={"title": "The mill", "text": TEXT}).json()
    address, frames = f"/journal/{written['result']['entry']}/", []
    keeper.set_viewport_size(PHONE["viewport"])
    evening.visit(keeper, address)
    expect(keeper.locator(".secret-passage")).to_have_count(4)
    assert fits(keeper)

    keeper.get_by_role("button", name="Share", exact=True).click()
    preview = keeper.get_by_role("region", name="What they will read")
    expect(preview).to_contain_text("The wheel turns, and the door stands open.")
    expect(preview).not_to_contain_text("miller")
    keeper.get_by_role("button", name="Share with everyone").click()
    expect(keeper.locator("#text")).to_contain_text("Shared with everyone")

    player.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    evening.visit(player, address)
    expect(player.locator("#text")).not_to_contain_text("miller")
    keeper.locator(".secret-passage", has_text="miller").get_by_role("button", name="Reveal").click()
    expect(player.locator("#text")).to_contain_text("The miller waits.")
    expect(keeper.locator(".secret-passage")).to_have_count(3)
    sent = "".join(frames)
    assert "miller" in sent and "cannot swim" not in sent and "the race" not in sent
