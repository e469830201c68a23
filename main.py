"""PyScript starts here, in MicroPython, once it has fetched what pyscript.toml names."""

from pyscript import window

from page.bundles import unpack

with open("page.json") as bundle:
    unpack(window.JSON.parse(bundle.read()))

from page.boot import start

start()
