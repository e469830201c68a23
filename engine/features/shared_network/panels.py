"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict


class SharedNetworkPanel(TypedDict):
    name: str
    ways: str
    rule: str
    other_side: str
    other_side_style: str


Panels = TypedDict("Panels", {"shared-network": SharedNetworkPanel}, total=False)
