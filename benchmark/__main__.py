import click

from benchmark import crowd, requests, sweep, taps

click.Group(commands={"requests": requests.main, "sweep": sweep.main, "taps": taps.main, "crowd": crowd.main})()
