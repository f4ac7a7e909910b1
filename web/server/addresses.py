"""This computer's addresses on its networks, read from the system without sending anything."""

import socket
from ipaddress import IPv4Address

import psutil

# How the adapters of containers, virtual machines and VPNs are named. No phone is behind them.
_VIRTUAL = (
    *("br-", "bridge", "docker", "lxc", "lxd", "podman", "veth", "virbr"),
    *("hyper-v", "vbox", "virtualbox", "vmnet", "vmware"),
    *("ppp", "tailscale", "tap", "tun", "utun", "wg", "zerotier", "zt"),
)


def network_addresses() -> list[str]:
    """IPv4 addresses, with the one that a phone most likely reaches first."""
    states = psutil.net_if_stats()
    found = [
        (adapter, IPv4Address(each.address))
        for adapter, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and (adapter not in states or states[adapter].isup)
    ]
    return [str(address) for _, address in sorted(found, key=_doubt) if not address.is_loopback]


def _doubt(found: tuple[str, IPv4Address]) -> tuple[bool, ...]:
    adapter, address = found
    return (
        adapter.lower().startswith(_VIRTUAL),
        address.is_link_local,  # No router gave it out.
        not address.is_private,
        not str(address).startswith("192.168."),  # What home routers and hotspots give.
    )
