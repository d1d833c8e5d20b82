import pytest

from sobretaula.core.errors import SetupError
from sobretaula.server.network import likeliest_at_home, origin_of


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        (["127.0.0.1", "172.17.0.1", "192.168.56.1", "192.168.1.34"], "192.168.1.34"),
        (["169.254.3.4", "192.168.122.1", "10.0.0.8"], "10.0.0.8"),
        (["10.8.0.2", "192.168.0.12"], "192.168.0.12"),
        (["127.0.0.1"], None),
    ],
)
def test_the_home_network_is_preferred_to_virtual_ones(addresses, chosen):
    assert likeliest_at_home(addresses) == chosen


def test_a_public_url_is_written_as_a_browser_would():
    assert origin_of("HTTPS://Jocs.Example.org:443/") == "https://jocs.example.org"
    assert origin_of("http://jocs.test:8642") == "http://jocs.test:8642"


@pytest.mark.parametrize(
    "url", ["jocs.example.org", "ftp://a", "http://a/jocs", "http://a:x", "http://"]
)
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(SetupError, match="public address"):
        origin_of(url)
