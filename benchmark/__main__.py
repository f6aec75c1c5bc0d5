import click

from benchmark import crowd, requests, taps

click.Group(commands={"requests": requests.main, "taps": taps.main, "crowd": crowd.main})()
