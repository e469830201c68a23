import socket
import threading
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

import tictactoe.commands.serve
from tictactoe.commands.serve import FolderHandler, SiteServer, serve


@pytest.fixture
def get(tmp_path):
    (tmp_path / "index.html").write_text("the game")
    with SiteServer(tmp_path, 0, FolderHandler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

        def get(path):
            connection = HTTPConnection("127.0.0.1", server.server_port)
            connection.request("GET", path)
            with connection.getresponse() as answer:
                return answer.status, answer.getheader("Location") or answer.read().decode()

        yield get
        server.shutdown()


def test_the_game_has_a_folder_to_which_old_bookmarks_lead(get):
    assert get("/tictactoe/?game=4x4") == (200, "the game")
    assert get("/?game=4x4") == get("/tictactoe?game=4x4") == (307, "/tictactoe/?game=4x4")
    assert get("/index.html") == (307, "/tictactoe/index.html")


@pytest.fixture
def listeners(tmp_path, monkeypatch):
    """One on each of three ports, which stand for the usual list. `serve` returns at once."""
    monkeypatch.setattr(tictactoe.commands.serve, "site_folder", lambda: tmp_path)
    monkeypatch.setattr(SiteServer, "serve_forever", lambda server: None)
    with ExitStack() as stack:
        busy = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        monkeypatch.setattr(
            tictactoe.commands.serve, "PORTS", (*(each.getsockname()[1] for each in busy), 0)
        )
        yield busy


def test_the_usual_port_needs_no_remark(listeners, capsys):
    listeners[0].close()
    serve(None)
    usual = tictactoe.commands.serve.PORTS[0]
    assert capsys.readouterr() == (f"Serving on http://127.0.0.1:{usual}/tictactoe/\n", "")


def test_a_busy_usual_port_gives_the_same_spare_and_says_where_the_saves_are(listeners, capsys):
    usual, spare = tictactoe.commands.serve.PORTS[:2]
    for listener in listeners[1:]:
        listener.close()
    for _ in range(2):
        serve(None)
        output, remark = capsys.readouterr()
        assert output == f"Serving on http://127.0.0.1:{spare}/tictactoe/\n"
        assert f"http://127.0.0.1:{usual}/tictactoe/ are still there" in remark
        assert f"--port {spare} " in remark and remark.count("\n") == 1


def test_with_every_spare_busy_it_still_serves(listeners, capsys):
    serve(None)
    output, remark = capsys.readouterr()
    assert output.startswith("Serving on") and "saves" in remark


def test_a_busy_port_that_was_asked_for_is_refused(listeners):
    with pytest.raises(ValueError, match="cannot listen"):
        serve(tictactoe.commands.serve.PORTS[0])
