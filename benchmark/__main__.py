import click

from benchmark import crowd, neighbour, requests, sweep, taps

commands = {"requests": requests, "sweep": sweep, "taps": taps, "crowd": crowd, "neighbour": neighbour}
click.Group(commands={name: module.main for name, module in commands.items()})()
