"""PyScript starts here, in MicroPython. The rest of the first load arrives as one bundle."""

from page.bundles import unpack

with open("core.json") as bundle:
    unpack(bundle.read())

from page.boot import start

start()
