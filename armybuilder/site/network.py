"""This computer's address on the local network."""

from ipaddress import IPv4Address

import ifaddr

# Parts of the names of adapters that lead to containers, virtual machines and VPNs.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "vmware", "tun", "wg")


def lan_address() -> str | None:
    """The address that a phone is most likely to reach. Finding it sends nothing."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(part in adapter.nice_name.lower() for part in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return min(ranked)[-1] if ranked else None
