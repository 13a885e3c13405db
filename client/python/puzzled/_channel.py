"""The channel to a running daemon, or to its replicas."""

import ipaddress
import json
from typing import Any

import grpc

# For any daemon. A proxy meant for the web would be asked for a loopback address.
OPTIONS = [("grpc.enable_http_proxy", 0)]

# A daemon that has frozen answers no ping, and no new connection.
_PATIENCE_MS = 3000
_PINGS = [
    ("grpc.keepalive_time_ms", 1000),
    ("grpc.keepalive_timeout_ms", _PATIENCE_MS),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.min_reconnect_backoff_ms", _PATIENCE_MS),  # The time to connect.
]

_REPLICAS = {"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}}


def to(address: str, credentials: Any) -> Any:
    """It connects at the first call. Without `credentials`, it has no TLS."""
    options = [*OPTIONS, *_PINGS, ("grpc.service_config", json.dumps(_REPLICAS))]
    if credentials is None:
        return grpc.insecure_channel(_target(address), options)
    return grpc.secure_channel(_target(address), credentials, options)


def _target(address: str) -> str:
    """gRPC resolves one name, and takes a list only as numbers."""
    if not isinstance(address, str):
        raise TypeError("the address is a str, with commas between any replicas")
    if "," not in address or address.startswith(("unix:", "ipv4:", "ipv6:")):
        return address
    replicas = [replica.strip() for replica in address.split(",")]
    for replica in replicas:
        try:
            ipaddress.IPv4Address(replica.rpartition(":")[0])
        except ValueError:
            raise ValueError(f"{replica!r}: in a list, give an IPv4 address and a port") from None
    return "ipv4:" + ",".join(replicas)
