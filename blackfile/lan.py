import ipaddress

import ifaddr


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a home network most likely gave it first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [ipaddress.IPv4Address(ip) for ip in found if isinstance(ip, str)]
    reachable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Container bridges tend to take 172.x, and VPNs 10.x or 100.x.
    return sorted(
        reachable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."))
    )
