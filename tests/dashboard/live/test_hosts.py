import pytest
from streamlit import config, net_util

from volumelab.dashboard.live.hosts import admit_printed_addresses, admits


@pytest.fixture
def configure(monkeypatch):
    """Set Streamlit's options for one test, and keep it from looking up the machine's addresses."""
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: None)
    options, get_option = {"server.enableCORS": True}, config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: options.get(name, get_option(name)))
    monkeypatch.setattr(config, "set_option", options.__setitem__)
    return lambda **given: options.update({f"server.{key}": value for key, value in given.items()})


def test_naming_a_host_keeps_the_printed_addresses_and_no_others(configure):
    configure(allowedHosts=["lab.test"], address="192.0.2.7")
    admit_printed_addresses()
    for host in ("lab.test", "localhost:8501", "127.0.0.1:8501", "[::1]:8501", "192.0.2.7:8501"):
        assert admits(f"http://{host}", host)
    assert not admits("http://other.test", "other.test")


def test_another_origin_is_admitted_only_when_streamlit_is_told_of_it(configure):
    configure(allowedHosts=["lab.test"])
    assert not admits("http://lab.test:8080", "lab.test")
    configure(corsAllowedOrigins=["http://lab.test:8080"])
    assert admits("http://lab.test:8080", "lab.test")
    assert not admits("http://other.test", "lab.test")
