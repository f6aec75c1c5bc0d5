import os
import subprocess
import sys

import pytest

from campaigns import actions


@pytest.mark.slow
def test_every_action_is_found_whichever_module_is_imported_first():
    first = "import django; django.setup(); import campaigns.log.periods, campaigns.actions as a; print(len(a.ACTIONS))"
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    done = subprocess.run([sys.executable, "-c", first], env=env, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (str(len(actions.ACTIONS)), "")
