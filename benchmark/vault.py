"""A zip of 500 files: 420 notes with front matter, links and secrets, 30 NPCs and 50 pictures."""

from benchmark import prose
from tests.campaigns.journal.vault.vaults import BLOCK, picture, zipped

FOLDERS = ("Places", "Clues", "Notes")


def five_hundred_files():
    files = {f"attachments/{number}.png": picture((number, 0, 0)) for number in range(50)}
    for number, (title, text) in enumerate(prose.entries(450)):
        if number < 30:
            files[f"NPCs/{title}.md"] = f"{text}\n\n{BLOCK}"
        else:
            embed = f"![[{number - 30}.png|300]]\n\n" * (number < 80)
            files[f"{FOLDERS[number % 3]}/{title}.md"] = f"---\ntags: [act-{number % 5}]\n---\n{embed}{text}"
    return zipped(files, "Vault/")
