"""Games with a friend on another device, by link or live.

Effects, beyond those of engine.app:

    ("remote.changed",)                    the game on the board, or which one it is, changed
    ("remote.gather", servers, offer)      open a connection; `offer` is None for the host
    ("remote.accept", answer)              give the host's connection the guest's description
    ("remote.knock", candidates)           try the host's addresses again
    ("remote.send", text)                  send a live message
    ("remote.close",)                      close the connection
"""
