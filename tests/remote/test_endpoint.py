import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.remote import Refused
from engine.remote.codes import Bits
from engine.remote.endpoint import MAX_CANDIDATES, read_description, unpack_endpoint
from engine.remote.links import Reply, read_link
from tests.support.headless import DESCRIPTION

MORE = """
a=candidate:0 1 UDP 2122252543 2001:DB8::1:5 40000 typ host
a=candidate:0 2 UDP 2122252542 192.0.2.9 40001 typ host
a=candidate:3 1 TCP 2105524479 192.0.2.9 9 typ host tcptype active
a=candidate:4 1 udp 1 printer.example 9 typ host
a=candidate:5 1 udp 1677729535 203.0.113.7 61000 typ srflx raddr 192.0.2.9 rport 40000
a=candidate:6 1 udp 1677729535 203.0.113.7 61000 typ srflx raddr 192.0.2.8 rport 40000
a=candidate:7 1 udp 33562367 198.51.100.1 49152 typ relay raddr 203.0.113.7 rport 61000
"""


def places(endpoint):
    return [" ".join(line.split()[4:8]) for line in endpoint.candidate_lines()]


def test_a_description_is_rebuilt_from_a_short_code():
    assert len(Reply(1, read_description(DESCRIPTION)).code()) < 140
    endpoint = read_link(Reply(1, read_description(DESCRIPTION + MORE)).code()).endpoint
    assert places(endpoint) == [
        "0f8fad5b-d9cb-469f-a165-70867728950e.local 50123 typ host",
        "203.0.113.7 61000 typ srflx",
        "198.51.100.1 49152 typ relay",
        "2001:0db8:0000:0000:0000:0000:0001:0005 40000 typ host",
    ]
    rebuilt = endpoint.description(is_host=True).split("\r\n")
    assert set(DESCRIPTION.split("\r\n")[3:]) <= set(rebuilt)


def test_many_network_cards_do_not_crowd_out_the_relay():
    cards = "".join(f"a=candidate:1 1 udp 1 192.0.2.{n} 5000 typ host\n" for n in range(30))
    endpoint = read_description(DESCRIPTION + cards + MORE)
    assert len(endpoint.candidates) == MAX_CANDIDATES
    assert endpoint.has_route("relay") and endpoint.has_route("srflx")


def test_a_browser_with_no_network_says_so():
    with pytest.raises(Refused, match="no network"):
        read_description(DESCRIPTION.replace("a=candidate", "a=other"))


@given(st.lists(st.integers(0, 9999), max_size=12))
def test_no_code_can_add_a_line_to_the_description(flips):
    sound, bits = read_description(DESCRIPTION), Bits()
    sound.pack(bits)
    for flip in flips:
        bits.value ^= 1 << flip % bits.count
    try:
        text = unpack_endpoint(bits).description(is_host=False)
    except Refused:
        return

    def names(description):
        return [re.match(r"[a-z]=([a-z-]+:)?", line)[0] for line in description.splitlines()]

    assert set(names(text)) == set(names(sound.description(is_host=False)))
    assert re.fullmatch(r"[\w =:+/.\r\n-]+", text, re.ASCII)
