import socket
from urllib.parse import urlsplit

import pytest
import requests

from florilegium.api.quotations.listing import quotation
from florilegium.schema.errors import RefusedError
from florilegium.web.app import LARGEST_UPLOAD
from florilegium.web.server import ReadingRoom


def visitor(url=None):
    session = requests.Session()
    session.trust_env = False
    if url:
        session.get(url)
    return session


def test_the_key_moves_from_the_address_to_a_cookie(room):
    answer = visitor().get(f"{room}&format=json")
    assert (urlsplit(answer.url).query, answer.json()["total"]) == ("format=json", 0)
    assert {"HttpOnly", "SameSite=Strict"} <= set(answer.history[0].headers["Set-Cookie"].split("; "))
    assert urlsplit(room).hostname == "127.0.0.1"


@pytest.mark.parametrize(
    ("has_key", "headers"),
    [
        (False, {}),
        (False, {"Cookie": "florilegium=κλείς".encode()}),
        (True, {"Host": "example.org"}),
        (True, {"Origin": "http://127.0.0.1:1"}),
        (True, {"Origin": "null"}),
        (True, {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_a_stranger_reads_and_changes_nothing(store, room, found, has_key, headers):
    base, own = room.partition("?")[0], visitor(room)
    headers = {"Cookie": "; ".join(map("=".join, own.cookies.items())) * has_key} | headers
    note = f"{base}quotation/{found[0]}/note"
    answers = [visitor().get(base + path, headers=headers) for path in ("", "?key=wrong", "static/room.js", "no-page")]
    answers.append(visitor().post(note, {"note": "x"}, headers=headers))
    assert {each.status_code for each in answers} == {403}
    assert quotation(store, found[0]).version == 0
    assert own.post(note, {"note": "x"}).ok
    assert quotation(store, found[0]).version == 1


def test_too_large_an_upload_is_refused_before_it_is_read(room):
    with socket.create_connection(("127.0.0.1", urlsplit(room).port)) as connection:
        connection.sendall(
            f"POST /preview HTTP/1.1\r\nHost: x\r\nContent-Length: {LARGEST_UPLOAD + 1}\r\n\r\n".encode()
        )
        assert b" 413 " in connection.recv(100)


def test_a_port_that_is_taken_is_named(store, room):
    with pytest.raises(RefusedError, match=f"Port {urlsplit(room).port} is in use"):
        ReadingRoom(store, urlsplit(room).port)
