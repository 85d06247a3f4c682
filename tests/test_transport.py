"""Pacing, retries, the cache, limits and the guard on addresses, over real HTTP on loopback."""

import gzip
import itertools
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import PROJECT

from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.services import clock
from litgit.services.clock import DAY, MONTH
from litgit.services.failures import UnavailableError
from litgit.services.landing import read_landing_page
from litgit.services.network.addresses import is_public
from litgit.services.network.channel import Channel, Service
from litgit.services.network.connection import Connection
from litgit.services.web import DownloadError, Web

START = 1_800_000_000.0  # 2027-01-15 08:00 UTC
OK = (200, {}, b'{"n": 1}')
PDF = (200, {"Content-Type": "text/html"}, b"%PDF-1.4 and so on")
RECORDED = PROJECT.parent / "shared" / "data" / "services" / "landing"


class Scripted(ThreadingHTTPServer):
    """Gives its replies in turn, and the last for ever. A body that is no bytes is sent piece by piece."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.replies, self.seen = f"http://127.0.0.1:{self.server_port}", [OK], []
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def handle_error(self, *_):
        """Clients hang up on endless replies."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((clock.now() - START, self.path, dict(self.headers)))
        replies = self.server.replies
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [body] if isinstance(body, bytes) else body:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    now = [START]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    monkeypatch.setattr(clock, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    monkeypatch.delenv("LITGIT_OFFLINE", raising=False)
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def other():
    """A local server that the user has not configured."""
    with Scripted() as made:
        yield made
        made.shutdown()


@pytest.fixture
def server(monkeypatch):
    with Scripted() as made:
        monkeypatch.setenv("LITGIT_CROSSREF_URL", made.url)
        yield made
        made.shutdown()


def channel(corpus=None, *, connection=None, **options):
    service = Service("crossref", "Crossref", "", {"": 1.0, "search": 3.0}, **options)
    return Channel(service, connection or Connection(corpus and open_corpus(corpus)))


def ask(through, path="/a", **options):
    return through.ask(path, None, lambda reply: None if reply.status == 404 else reply.json(), **options)


def failure(through, path="/a"):
    with pytest.raises(UnavailableError) as caught:
        ask(through, path)
    return caught.value


def refusal(url, tmp_path, web=None):
    with pytest.raises(DownloadError) as caught:
        (web or Web(Connection())).download(url, tmp_path / "got")
    assert not (tmp_path / "got").exists()
    return caught.value


def test_each_lane_keeps_its_own_pace(server):
    crossref = channel()
    for lane in ("", "search", "", "search"):
        ask(crossref, lane=lane)
    assert [when for when, *_ in server.seen] == [0, 0, 1, 3]


def test_a_short_throttling_is_waited_out(server):
    server.replies = [(429, {"Retry-After": "7"}, b""), (429, {}, b""), (503, {"Retry-After": "x"}, b""), OK]
    assert failure(channel()).cause == "outage"
    server.replies, server.seen = [(429, {"Retry-After": "7"}, b""), (429, {}, b""), OK], []
    assert ask(channel()) == {"n": 1}
    assert [when - server.seen[0][0] for when, *_ in server.seen] == [0, 7, 11]


def test_throttling_that_does_not_clear_ends_the_asking_until_the_time_given(server):
    server.replies, crossref = [(429, {}, b"<html>")], channel()
    assert failure(crossref).cause == failure(crossref, "/b").cause == "throttled"
    assert [when for when, *_ in server.seen] == [0, 2, 6, 14, 30]
    server.replies = [OK]
    clock.sleep(600)
    assert ask(crossref) == {"n": 1}


@pytest.mark.parametrize("wait", ["7200", "Fri, 15 Jan 2027 10:00:00 GMT"])
def test_a_long_wait_is_told_and_not_sat_through(server, wait):
    server.replies = [(429, {"Retry-After": wait}, b"")]
    assert str(failure(channel())) == "Crossref is limiting requests (HTTP 429). Try again after 2027-01-15 10:00 UTC."
    assert (len(server.seen), clock.now()) == (1, START)


def test_one_failing_request_does_not_stop_the_others_but_an_outage_does(server):
    server.replies, crossref = [(500, {}, b"")] * 3 + [OK, (502, {}, b"")], channel()
    assert failure(crossref).cause == "outage"
    assert ask(crossref, "/b") == {"n": 1}
    for number in range(10):
        failure(crossref, f"/{number}")
    assert len(server.seen) == 4 + 3 * 3


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ((200, {}, b"<!doctype html>Sign in"), "is a web page, where JSON was promised"),
        ((200, {}, b""), "is empty"),
        ((200, {}, b"[" * 5000), "limits.nesting"),
        ((200, {}, b"[" * 201 + b"]" * 201), "limits.nesting"),
        ((200, {"Content-Length": "900"}, b"{}"), "its reply broke off"),
        ((200, {"Content-Length": "9" * 30}, b"{}"), "limits.reply_bytes"),
        ((200, {}, itertools.repeat(b" " * 4096)), "limits.reply_bytes"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 200_000)), "limits.reply_bytes"),
        ((302, {"Location": "/a"}, itertools.repeat(b" " * 4096)), "redirects without an end"),
        ((302, {"Location": "file:///etc/hostname"}, b""), "neither http nor https"),
        ((409, {}, b'{"message": "No\\u001b[2J way."}'), "refused the request (HTTP 409: No[2J way)"),
    ],
    ids=range(11),
)
def test_a_bad_reply_is_named_and_not_kept(server, corpus, reply, said):
    corpus.set_limits(reply_bytes=100_000)
    server.replies = [reply]
    assert said in str(failure(channel(corpus)))
    server.replies = [OK]
    assert ask(channel(corpus)) == {"n": 1}


def test_a_reply_that_trickles_for_ever_is_ended(server):
    server.replies = [(200, {}, (clock.sleep(1) or b" " for _ in itertools.count()))]
    assert "trickled" in str(failure(channel()))


def test_a_silent_server_times_out(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("LITGIT_CROSSREF_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setenv("LITGIT_TIMEOUT", "0.02")
        assert "Crossref did not answer: it timed out" in str(failure(channel()))
    assert "no connection could be made" in str(failure(channel()))


def test_the_cache_serves_later_runs_also_offline_until_it_expires(server, corpus):
    server.replies = [OK, (404, {}, b"no"), (200, {}, b"2")]
    assert (ask(channel(corpus)), ask(channel(corpus), "/new")) == ({"n": 1}, None)
    offline = channel(connection=Connection(open_corpus(corpus), offline=True))
    assert (ask(offline), ask(offline, "/new"), failure(offline, "/b").cause) == ({"n": 1}, None, "offline")
    assert len(server.seen) == 2
    clock.sleep(DAY)
    assert (ask(channel(corpus)), ask(channel(corpus), "/new")) == ({"n": 1}, 2)
    clock.sleep(MONTH)
    assert ask(channel(corpus)) == 2
    assert corpus.changes() == []


def test_a_cache_that_is_foreign_damaged_or_unwanted_is_not_believed(server, corpus, tmp_path):
    server.replies = [(200, {}, str(number).encode()) for number in range(4)]
    assert ask(channel(corpus)) == 0
    assert ask(channel(shutil.copytree(corpus, tmp_path / "copy"))) == 1
    refreshing = channel(connection=Connection(open_corpus(corpus), refresh=True))
    assert (ask(refreshing), ask(refreshing)) == (2, 2)
    for file in (corpus / ".litgit/replies").iterdir():
        file.write_bytes(file.read_bytes()[:-3])
    assert ask(channel(corpus)) == 3


def test_a_key_goes_to_its_service_alone(server, other, corpus, monkeypatch):
    key = "k3y-0f-mine"
    private = {"headers": {"Authorization": key}, "secrets": [key], "private_params": {"mailto": "me@uni.example"}}
    server.replies = [
        (401, {}, f'{{"error": "bad {key} for me@uni.example"}}'.encode()),
        (200, {}, f'"{key}"'.encode()),
    ]
    assert "(HTTP 401: bad [key] for ...)" in str(failure(channel(corpus, **private)))
    assert ask(channel(corpus, **private)) == ask(channel(corpus)) == "[key]"
    assert server.seen[0][2]["Authorization"] == key
    monkeypatch.setenv("LITGIT_ALLOW_HOSTS", other.url)
    server.replies = [(301, {"Location": f"{other.url}/moved"}, b"")]
    assert ask(channel(**private)) == {"n": 1}
    assert key not in str(other.seen)
    assert key not in str(failure(channel(headers={"Authorization": f"{key}\n2"})))


def test_saved_passwords_are_offered_to_nobody(server, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password hunter2\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    ask(channel())
    assert "Authorization" not in server.seen[0][2]


@pytest.mark.parametrize(("variable", "value"), [("LITGIT_CROSSREF_URL", "mirror"), ("LITGIT_TIMEOUT", "soon")])
def test_a_bad_setting_is_named(server, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(LitgitError, match=variable):
        ask(channel())


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_a_local_address_is_not_reached_directly_or_by_redirect(server, other, tmp_path, host):
    url = f"http://{host}:{other.server_port}/a.pdf"
    server.replies = [(302, {"Location": url}, b"")]
    assert refusal(url, tmp_path).outcome == refusal(server.url, tmp_path).outcome == "forbidden-address"
    assert "private or local" in str(failure(channel()))
    assert other.seen == []


def test_a_name_is_judged_by_all_that_it_resolves_to(other, tmp_path, monkeypatch):
    numbers = ("127.0.0.1", "127.0.0.2")
    found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (number, other.server_port)) for number in numbers]
    real, asked = socket.getaddrinfo, []

    def resolver(host, *rest, **options):
        asked.append(host)
        return found if host == "papers.example" else real(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    url = f"http://papers.example:{other.server_port}/a.pdf"
    # No public address may be reached here, so loopback plays one.
    monkeypatch.setattr("litgit.services.network.addresses.is_public", lambda number: number == "127.0.0.1")
    assert (refusal(url, tmp_path).outcome, other.seen) == ("forbidden-address", [])
    del found[1], asked[:]
    other.replies = [PDF, (403, {"cf-mitigated": "challenge"}, b"")]
    web = Web(Connection())
    assert web.download(url, tmp_path / "a").kind == "pdf"
    assert asked == ["papers.example", "127.0.0.1"]  # a second answer for the name would never be heard
    assert other.seen[0][2]["Host"] == f"papers.example:{other.server_port}"
    assert refusal(url, tmp_path, web).outcome == refusal(url + "?2", tmp_path, web).outcome == "blocked"
    assert len(other.seen) == 2


def test_a_proxy_is_no_way_round_the_guard(server, other, tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url)
    assert refusal(other.url, tmp_path).outcome == "forbidden-address"
    assert server.seen == other.seen == []


def test_which_numbers_are_public():
    private = "10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1%eth0 fd00::1"
    wrapped = "::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fec0::1"
    assert [number for number in f"{private} {wrapped}".split() if is_public(number)] == []
    assert all(map(is_public, ["130.237.28.40", "2001:6b0:1::1", "64:ff9b::82ed:1c28"]))


@pytest.mark.parametrize(
    "url", ["file:///etc/hostname", "ftp://127.0.0.1/a", "a.pdf", "http://[", "http://a@127.0.0.1"]
)
def test_only_plain_web_addresses_are_followed(url, tmp_path):
    assert refusal(url, tmp_path).outcome == "forbidden-address"


def test_a_local_address_that_the_user_typed_or_listed_is_reached(other, tmp_path, monkeypatch):
    other.replies = [PDF]
    assert Web(Connection()).download(other.url, tmp_path / "a", typed=True).kind == "pdf"
    monkeypatch.setenv("LITGIT_ALLOW_HOSTS", "library.example, 127.0.0.1")
    assert Web(Connection()).download(other.url, tmp_path / "b").path.read_bytes() == PDF[2]


@pytest.mark.parametrize(
    ("reply", "outcome", "requests"),
    [
        ((404, {}, b""), "missing", 1),
        ((403, {}, b""), "blocked", 1),
        ((503, {}, b"<html><title>Just a moment...</title>"), "blocked", 1),
        ((200, {}, b"<html><title>Preparing to download ...</title>"), "blocked", 1),
        ((500, {}, b""), "unreachable", 3),
        ((200, {"Content-Length": "900"}, b"%PDF-1.4"), "unreachable", 3),
        ((200, {}, itertools.repeat(b"%PDF-" * 999)), "too-large", 1),
    ],
    ids=range(7),
)
def test_why_a_site_gave_no_file(server, corpus, tmp_path, reply, outcome, requests):
    corpus.set_limits(download_bytes=100_000)
    server.replies = [reply]
    assert refusal(server.url, tmp_path, Web(Connection(open_corpus(corpus)))).outcome == outcome
    assert len(server.seen) == requests


@pytest.mark.parametrize(("path", "status"), [("/pdf/1", 406), ("/pdf/1", 500), ("/publisher", 429)])
def test_throttling_or_an_outage_of_arxiv_is_no_answer(server, tmp_path, monkeypatch, path, status):
    monkeypatch.setenv("LITGIT_ARXIV_URL", server.url)
    server.replies = [(status, {}, b"")]
    with pytest.raises(UnavailableError, match="Try again after"):
        Web(Connection()).download(server.url + path, tmp_path / "a")


def test_a_landing_page_is_read_against_its_final_address(server, tmp_path):
    page = (
        b"<title>Access denied to the poor in four northern cities</title><meta content=../get?id=1&amp;v=2 "
        b"name=CITATION_PDF_URL><!-- <meta name=citation_pdf_url content=/old> -->"
        b"<meta name=dc.identifier content=doi:10.5555/ABC><meta name=citation_arxiv_id content=2101.00001v2>"
    )
    server.replies = [(302, {"Location": "/b/c/d"}, b""), (200, {"Content-Type": "application/pdf"}, page)]
    download = Web(Connection()).download(server.url, tmp_path / "a")
    landing = read_landing_page(download)
    assert (download.kind, landing.pdf_urls) == ("html", (f"{server.url}/b/get?id=1&v=2",))
    assert (landing.doi, landing.arxiv) == ("10.5555/abc", "2101.00001")


@pytest.mark.skipif(not RECORDED.is_dir(), reason="needs the recorded landing pages")
def test_recorded_pages(server, tmp_path):
    for name, status in (("cloudflare_challenge", 403), ("pmc_pdf_url_returns_html", 200)):
        server.replies = [(status, {}, (RECORDED / f"{name}.html").read_bytes())]
        assert "blocks programs" in refusal(server.url, tmp_path).reason
    for name, end in (
        ("acl_unquoted_attribute", ".pdf"),
        ("hal_no_pdf_suffix", "/document"),
        ("opus_repository", ".pdf"),
    ):
        server.replies = [(200, {}, (RECORDED / f"{name}.html").read_bytes())]
        assert read_landing_page(Web(Connection()).download(server.url, tmp_path / "a")).pdf_urls[0].endswith(end)
