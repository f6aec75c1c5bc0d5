"""The allow-list, as a pure function. Nothing here is ever sent."""

import pytest

from endtimes.discord.addresses import BadAddress, origins_in, parse

OTHERS = origins_in("http://127.0.0.1:9000, HTTPS://Chat.Example:443/")
PATH = "/api/webhooks/12/a-B_c"


@pytest.mark.parametrize(
    ("pasted", "used"),
    [
        (f"https://discord.com{PATH}", "https://discord.com/api/v10/webhooks/12/a-B_c"),
        (f"https://PTB.discordapp.com:443{PATH}/?wait=false", "https://ptb.discordapp.com/api/v10/webhooks/12/a-B_c"),
        ("https://discord.com/api/v9/webhooks/1/a?thread_id=7", "https://discord.com/api/v10/webhooks/1/a?thread_id=7"),
        (f"http://127.0.0.1:9000{PATH}", f"http://127.0.0.1:9000{PATH}"),
        ("https://chat.example/hook", "https://chat.example/hook"),
    ],
)
def test_allowed(pasted, used):
    assert parse(pasted, OTHERS).whole == parse(used, OTHERS).whole == used


ORIGINS = "http://discord.com https://discord.com:444 https://discord.com.example https://notdiscord.com"
ORIGINS += " https://discord.com@chat.example https://chat.example\\@discord.com https://dıscord.com ftp://discord.com"
ORIGINS += " http://127.0.0.1:9001 http://127.0.0.1 http://127.0.0.1:90000 https://127.0.0.1:9000 http://localhost:9000"


@pytest.mark.parametrize(
    "pasted",
    [
        *(origin + PATH for origin in ORIGINS.split()),
        *(
            f"https://discord.com{PATH}{end}"
            for end in ("/slack", "/../../x", "#x", "\n", "?a=b", "?thread_id=x", "c" * 500)
        ),
        "https://discord.com/channels/1/2",
        "http://127.0.0.1:9000/a/../a-B_c",
        "",
    ],
)
def test_refused_without_being_repeated(pasted):
    with pytest.raises(BadAddress) as refusal:
        parse(pasted, OTHERS)
    assert "a-B_c" not in str(refusal.value)


@pytest.mark.parametrize("listed", ["*", "127.0.0.1:9000", "http://a/path", "http://u@a", "http://a:0", "http://*.a"])
def test_the_administrators_list_holds_only_origins(listed):
    with pytest.raises(BadAddress):
        origins_in(listed)
