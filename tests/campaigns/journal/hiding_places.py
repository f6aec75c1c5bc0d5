"""Every way to write a secret. The secret is always XYZZY."""

HIDING_PLACES = [
    "> [!secret]\n> XYZZY",
    "> [!GM]- XYZZY\n> XYZZY\n>\n> XYZZY",
    ">[!Keeper]+\nXYZZY, lazily",
    "- a list\n  > [!secret]\n  > XYZZY\n- goes on",
    "1. > [!secret] XYZZY\n   > XYZZY",
    "> a quotation\n> > [!secret]\n> > XYZZY\nXYZZY",
    "> a quotation\n> [!secret]\n> XYZZY",
    "> [!secret]\n> ```\n> XYZZY\n> ```\n> > [!note] XYZZY",
    "> [!secret] a|XYZZY\n-|-\nXYZZY|b",
    "\t> [!secret]\n\t> XYZZY",
    ">\xa0[!secret]\n>\xa0XYZZY",
    "\u200b> [!\u200bsecret]\n> XYZZY",
    "a %% XYZZY %% b %%XYZZY%%",
    "%%\nXYZZY\n\n# XYZZY\n\n- XYZZY\n%%",
    "a|b\n-|-\n%% XYZZY %%|c",
    "[a](/b%%XYZZY%%) ![%%XYZZY%%](9)",
    "`%%` %% XYZZY %%",
    "## Secrets\nXYZZY\n### XYZZY\nXYZZY\n## Next",
    "## **GM Notes:** ##\n> # XYZZY\n\nXYZZY\n# Next",
    "Keeper’s notes\n---\nXYZZY\n\nNext\n===",
    "##\xa0🔒 For the Storyteller %% XYZZY %%\nXYZZY\n## Next",
    "## Hidden\nXYZZY\n## Secret history\nXYZZY\n## Next\n> [!gmnotes] XYZZY",
    "## The cellar (GM only)\nXYZZY\n## Next",
    "### Secrets\nXYZZY\n## GM notes\nXYZZY\n### XYZZY\n## Next",
    "%% [a][door] %%\n\n[door]: /XYZZY\n  'XYZZY'",
    "%% a[^1] %%\n\n[^1]: It is XYZZY,\nXYZZY.",
]
AT_THE_START = ["---\nwho: XYZZY\n---", "\ufeff---\nwho: XYZZY\n...", "\n--- \nwho: XYZZY\n---\xa0", "---\nwho: XYZZY"]
TO_THE_END = [
    "%% XYZZY\n\n# XYZZY",
    "# Secrets\n## XYZZY",
    "%% it`s %% a `b` %% XYZZY %%",
    "> [!secret] 50%%\n\na %% XYZZY %%",
    "## Secrets\n%%\n## XYZZY\n%%\nXYZZY",
]
