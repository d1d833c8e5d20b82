"""Everything here is announced on loopback alone."""

import asyncio
import sys
from urllib.parse import urlsplit

import pytest
from zeroconf import AddressResolverIPv4
from zeroconf.asyncio import AsyncZeroconf

from sobretaula.core import tokens
from sobretaula.server.local_name import LocalName

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


async def look_up(url):
    """As a phone would, knowing nothing."""
    async with AsyncZeroconf(interfaces=["127.0.0.9"]) as phone:
        resolver = AddressResolverIPv4(f"{urlsplit(url).hostname}.")
        await resolver.async_request(phone.zeroconf, 2000)
        return resolver.parsed_addresses()


def test_the_name_follows_the_computer_and_is_its_own_beside_other_parlours():
    async def story():
        ours, another, copy = names = [LocalName(8642) for _ in range(3)]
        parlour_id = tokens.new_id()
        try:
            await ours.point_at("127.0.0.2", parlour_id)
            first = ours.url
            assert await look_up(first) == ["127.0.0.2"]
            await ours.point_at("127.0.0.3", parlour_id)
            await another.point_at("127.0.0.4", tokens.new_id())
            await copy.point_at("127.0.0.5", parlour_id)
            assert ours.url == first
            found = [await look_up(name.url) for name in names]
            assert found == [["127.0.0.3"], ["127.0.0.4"], ["127.0.0.5"]]
            await ours.point_at(None, parlour_id)
            assert (ours.url, await look_up(first)) == (None, [])
        finally:
            for name in names:
                await name.withdraw()

    asyncio.run(story())
