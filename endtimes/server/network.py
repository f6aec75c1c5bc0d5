"""This machine's addresses."""

import socket
from ipaddress import ip_address

import click
import ifaddr


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        raise click.ClickException(f"Port {port} cannot be used ({error.strerror}). Try another with --port.") from None
    # Connections inherit this. Without it each reply waits 40 ms on Windows, where there is no uvloop to set it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def lan_addresses() -> list[str]:
    """The likeliest first: home routers hand out 192.168, while 172 is usually a container's bridge."""
    found = [str(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4]
    usable = [text for text in found if not (ip_address(text).is_loopback or ip_address(text).is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))
