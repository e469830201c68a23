from tests.test_micropython import run_in_micropython
from tools.checkout import ROOT

SCENARIO = (ROOT / "tests" / "support" / "remote_players.py").read_text(encoding="utf-8")
SCENARIO += r"""
from engine.remote import Refused
from engine.remote.codes import find_code, write_code
from engine.remote.endpoint import read_description

ann, bob, chance = Player(1, game="ultimate"), Player(2), Chance(5)
ann.table.preferences.set("name", "Zoë 👩‍🚀\u202e")
mover, other = ann, bob
while not mover.round.result:
    if len(mover.round.moves) == 20:
        connect(ann, bob)
    mover.do(mover.table.place(chance.choice(mover.round.game.legal_moves(mover.round.position))))
    if mover.table.owes_link:
        print(mover.link())
        other.open("“" + mover.link().upper() + "”")
    deliver(ann, bob)
    mover, other = other, mover
deliver(ann.agree(), bob)
for text in ("", "[", "é" * 2000, '{"version": 1, "number": 1e999}', '{"version": 3}', None):
    bob.hear(text)
print("\n".join(bob.agree().spoken + bob.notices), bob.score, bob.table.series.friend)

more = "a=candidate:1 1 udp 1 2001:db8::5 9 typ host\na=candidate:1 1 udp 1 192.0.2.200 9 typ relay"
print(read_description(DESCRIPTION + more).description(True).replace("\r", ""))

bob.table.preferences.set("name", "Bob")
for code in (letter_of(bob, bob.call.invite()), bob.link()):
    for flip in range(0, find_code(code)[1].count, 7):
        kind, bits = find_code(code)
        bits.value ^= 1 << flip
        try:
            print(read_letter(write_code(kind, bits)).code())
        except Refused as cause:
            print(cause)
"""


def test_games_codes_and_refusals_agree_with_cpython(capsys):
    exec(SCENARIO, {})
    assert run_in_micropython(SCENARIO).splitlines() == capsys.readouterr().out.splitlines()
