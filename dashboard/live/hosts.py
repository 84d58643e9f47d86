"""Which pages may connect: those that Streamlit's own settings admit."""

from streamlit import config
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def admits(origin: str | None, host: str | None) -> bool:
    """Say whether Streamlit's websocket would accept these headers."""
    return _is_origin_allowed(origin, host)


def admit_printed_addresses() -> None:
    """Add the addresses that Streamlit prints to ``server.allowedHosts``, unless any will do.

    That list guards against names that others can point at this machine, which these are not.
    """
    if allowed := list(config.get_option("server.allowedHosts")):
        printed = [config.get_option(name) for name in ("server.address", "browser.serverAddress")]
        hosts = dict.fromkeys([*allowed, *_LOOPBACK, *filter(None, printed)])
        config.set_option("server.allowedHosts", list(hosts))
