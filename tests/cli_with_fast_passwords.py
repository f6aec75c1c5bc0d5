"""The `endtimes` command, but for the half second that it spends on each password. Workers import this too."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from endtimes.cli import main

PBKDF2PasswordHasher.iterations = 1

if __name__ == "__main__":
    main()
