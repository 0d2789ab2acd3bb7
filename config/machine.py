"""What the settings learn from this machine."""

import contextlib
import ipaddress
import os
import secrets
import socket
from pathlib import Path

import ifaddr

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "tun", "utun", "wg", "hyper-v")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a phone on the same Wi-Fi first. Nothing is probed."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (address := ipaddress.ip_address(ip.ip)).is_loopback
        and not address.is_link_local
    ]
    return [address for *_, address in sorted(found)]


def host_names() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name.partition('.')[0]}.local"]


def stored_secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use. Empty if the folder cannot be written."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = folder / f"secret_key.{os.getpid()}"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            # Of processes that start together, the first link wins and all read the same key.
            with contextlib.suppress(OSError):
                os.link(draft, path)
            if not path.exists():  # a file system without hard links
                draft.replace(path)
            draft.unlink(missing_ok=True)
        return path.read_text().strip()
    except OSError:
        # `replay` needs no key, and `serve` says what is wrong with the folder.
        return ""
