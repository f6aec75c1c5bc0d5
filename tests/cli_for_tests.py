"""The `endtimes` command, with seeded dice and quick passwords. Workers import this too."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from endtimes.cli import main
from tests.seeding import seed_dice

PBKDF2PasswordHasher.iterations = 1
seed_dice()

if __name__ == "__main__":
    main()
