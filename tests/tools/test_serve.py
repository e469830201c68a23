import socket
import threading
from http.client import HTTPConnection

import pytest

from tools.serve import FolderHandler, SiteServer, serve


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


@pytest.mark.slow
def test_a_busy_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(ValueError, match="listen"):
        serve(busy.getsockname()[1])
