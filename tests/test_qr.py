import re

import pytest
import zxingcpp

from engine.qr import OPERATIONS


def test_the_drawing_of_a_long_link_scans():
    link = "https://example.org/game/#invite=" + "ttt1n9k2" * 90
    drawing = OPERATIONS["encode"]({"text": link}, None)
    side = 3 * drawing["size"]
    pixels = bytearray(b"\xff" * side * side)
    for run in re.findall(r"M(\d+) (\d+)h(\d+)", drawing["path"]):
        x, y, length = (3 * int(number) for number in run)
        for row in range(y, y + 3):
            pixels[row * side + x : row * side + x + length] = bytes(length)
    assert zxingcpp.read_barcode(memoryview(pixels).cast("B", (side, side))).text == link


def test_too_long_a_link_is_refused():
    with pytest.raises(ValueError, match="too long"):
        OPERATIONS["encode"]({"text": "x" * 5000}, None)
