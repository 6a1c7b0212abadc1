"""Nobody can stall the table, or make it store what it will refuse."""

import http.client
import json
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.daemon import PATIENCE_S, Daemon, eventually
from tests.web import extra_routes
from web.server import MOST_CONNECTIONS

SPIN = {"type": "spin", "value": 4}
LARGEST_COMMAND = 64 * 1024
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    program = [sys.executable, extra_routes.__file__]
    with Daemon(tmp_path_factory.mktemp("stalls"), program=program) as daemon:
        yield daemon
        assert "Traceback" not in daemon.output()


@pytest.fixture
def dial(daemon):
    """Connects, sends some bytes, and reads nothing."""
    with ExitStack() as stack:

        def dial(sent):
            client = stack.enter_context(socket.socket())
            client.settimeout(PATIENCE_S)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.connect(("127.0.0.1", daemon.port))
            client.sendall(sent)
            return client

        yield dial


def head(route, *headers, key=None):
    shown = [f"Authorization: Bearer {key}"] if key else []
    return "\r\n".join([f"{route} HTTP/1.1", "Host: table", *shown, *headers, "", ""]).encode()


def answer(client):
    with http.client.HTTPResponse(client) as response:
        response.begin()
        return response.status, json.load(response)


def read_until(client, wanted):
    seen = b""
    while wanted not in seen:
        more = client.recv(65_536)
        assert more, f"closed after {seen[-200:]}"
        seen += more
    return seen


def check_that_phones_are_answered(daemon, dial):
    assert daemon.request("GET", "/", key=False).status == 200
    stream = dial(head("GET /api/events", key=daemon.key))
    read_until(stream, b"data: ")
    read_until(stream, b'"revision":%d,' % daemon.must(SPIN)["revision"])


@pytest.mark.parametrize(
    ("path", "keyed", "readers"),
    [
        ("/messages/fr.json", False, 200),
        ("/static/css/controls.css", False, 24),
        ("/api/state", True, 24),
        ("/api/test/large", True, 24),
    ],
)
def test_phones_are_answered_beside_pipelining_clients_that_do_not_read(
    daemon, dial, path, keyed, readers
):
    requests = head(f"GET {path}", key=keyed and daemon.key) * 200
    stuck = [dial(requests) for _ in range(readers)]
    for client in stuck:
        assert client.recv(12) == b"HTTP/1.1 200"
    check_that_phones_are_answered(daemon, dial)


def test_a_slow_reader_gets_every_pipelined_answer_in_order(daemon, dial):
    def command(value):
        body = json.dumps({**SPIN, "value": value}).encode()
        return head("POST /api/commands", f"Content-Length: {len(body)}", key=daemon.key) + body

    messages = head("GET /messages/fr.json")
    client = dial((messages * 8 + command(4) + command(7)) * 2)
    statuses = []
    with client.makefile("rb") as answers:
        for _ in range(20):
            statuses.append(int(answers.readline().split()[1]))
            length = int(http.client.parse_headers(answers)["Content-Length"])
            assert json.loads(answers.read(length))
    assert statuses == ([200] * 9 + [400]) * 2


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHost: tab", head("POST /api/commands", "Content-Length: 500000")],
    ids=["silent", "unfinished headers", "unfinished body"],
)
def test_keyless_connections_do_not_use_up_the_room(daemon, dial, sent):
    phone = dial(head("GET /api/state", key=daemon.key))
    assert answer(phone)[0] == 200
    for _ in range(MOST_CONNECTIONS + 120):
        dial(sent)
    check_that_phones_are_answered(daemon, dial)
    phone.sendall(head("GET /api/state", key=daemon.key))
    assert answer(phone)[0] == 200


@pytest.mark.parametrize(
    ("route", "header", "keyed", "status", "key"),
    [
        ("POST /api/commands", "Content-Length: 10", False, 401, "refused.no_key"),
        ("POST /api/commands", CHUNKED, False, 401, "refused.no_key"),
        ("POST /api/test/upload", "Content-Length: 500000", False, 401, "refused.no_key"),
        ("POST /join", "Content-Length: 500000", False, 403, "refused.door_closed"),
        ("POST /api/commands", "Content-Length: 65537", True, 413, "refused.too_large"),
        ("POST /api/clock", "Content-Length: 99999999999", True, 413, "refused.too_large"),
        ("POST /api/test/upload", "Content-Length: 4000001", True, 413, "refused.too_large"),
    ],
)
@pytest.mark.parametrize("expect", [[], ["Expect: 100-continue"]])
def test_a_refusal_comes_before_the_body(daemon, dial, route, header, keyed, status, key, expect):
    client = dial(head(route, header, *expect, key=keyed and daemon.key))
    assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 %d" % status
    assert answer(client)[1]["key"] == key
    assert client.recv(1) == b""


@pytest.mark.parametrize(
    "unfinished", [b"20000\r\n" + b" " * (LARGEST_COMMAND + 1), b"0\r\n" + b"x" * 600_000], ids=len
)
def test_a_chunked_body_is_refused_as_it_passes_the_limit(daemon, dial, unfinished):
    client = dial(head("POST /api/commands", CHUNKED, key=daemon.key) + unfinished)
    status, refusal = answer(client)
    assert (status, refusal["key"]) == (413, "refused.too_large")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "size", "keyed", "status"),
    [
        ("/api/commands", LARGEST_COMMAND, True, 200),
        ("/api/commands", LARGEST_COMMAND + 1, True, 413),
        ("/api/commands", 3_000_000, True, 413),
        ("/api/commands", 3_000_000, False, 401),
        ("/api/test/upload", extra_routes.LARGEST_UPLOAD, True, 200),
    ],
)
def test_a_client_that_sends_all_before_it_reads_gets_its_answer(
    daemon, path, size, keyed, status, chunked
):
    body = json.dumps(SPIN).encode().ljust(size)
    response = daemon.request("POST", path, iter([body]) if chunked else body, key=keyed)
    assert (response.status, json.loads(response.body).get("bytes", size)) == (status, size)


def test_a_refused_body_is_never_read_as_requests(daemon, dial):
    before = daemon.state()["revision"]
    spin = json.dumps(SPIN).encode()
    inner = head("POST /api/commands", f"Content-Length: {len(spin)}", key=daemon.key) + spin
    client = dial(head("POST /api/commands", f"Content-Length: {len(inner)}") + inner)
    assert (answer(client)[0], client.recv(1)) == (401, b"")
    assert daemon.must(SPIN)["revision"] == before + 1


def test_an_abandoned_upload_leaves_no_temporary_file(daemon, dial):
    def temporary_files():
        links = []
        for link in Path(f"/proc/{daemon.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                links.append(str(link.readlink()))
        return {link for link in links if link.endswith("(deleted)")}

    before = temporary_files()
    upload = head("POST /api/test/upload", "Content-Length: 2000000", key=daemon.key)
    client = dial(upload + b"x" * 1_000_000)
    stored = eventually(lambda: temporary_files() - before)
    client.close()
    eventually(lambda: not stored & temporary_files())


def test_a_stalled_phone_skips_to_the_latest_and_a_second_stream_is_private(daemon, dial):
    stalled = dial(head("GET /api/test/private", key=daemon.key))
    public = dial(head("GET /api/events", key=daemon.key))
    read_until(stalled, b"text/event-stream")
    for number in range(30):
        order = (b"order %d;" % number).ljust(50_000)
        assert daemon.request("POST", "/api/test/private", order).status == 200
    assert read_until(stalled, b"order 29;").count(b"order ") < 15
    assert b"order 2" not in read_until(public, b'"revision":%d,' % daemon.must(SPIN)["revision"])


def test_asking_for_a_streams_headers_alone_ends_at_once(daemon, dial):
    with dial(head("HEAD /api/events", key=daemon.key)).makefile("rb") as whole:
        headers = whole.read()
    assert (b"text/event-stream" in headers, b"data: " in headers) == (True, False)


@pytest.mark.parametrize(
    "sent", [head("GET http://["), head("POST /join", "Content-Length: " + "9" * 5000)], ids=len
)
def test_an_unreadable_address_or_length_is_a_bad_request(dial, sent):
    assert dial(sent).recv(12).endswith(b" 400")
