"""The MCP server as a client meets it: a real process, on standard input and output."""

import asyncio
import json
import signal
import subprocess

from harness import LITGIT, with_startup_code
from mcp_talking import in_process, over_a_process

from litgit.claims.verifying.job import verify_quotes
from litgit.corpus.corpus import open_corpus
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import Writer

CLAIM = "The tidal lag grows with depth."
QUOTE = "the tidal lag grows with depth in every basin"
TEXT = f"<!-- page 3 -->\n# Results\n\nWe moored six gauges.\nWe find that {QUOTE}.\n"


def stock(corpus):
    corpus.source("holm", TEXT, year=1998)
    corpus.source("lind", "Surface currents show no tidal lag.\n", title="Currents")
    corpus.source("berg", title="Never Obtained")
    corpus.commit_all("Add", "--no-verify")


def cut_short_before_its_commit(corpus):
    """What a killed command leaves: its file in place, and its commit in the journal."""
    writer = Writer(open_corpus(corpus), print)
    writer.start_planning()
    writer.apply(Plan([Change("edit: traps", {"index/TRAPS.md": b"# Traps\n\n- holm: Page 4 is torn.\n"})]))


def test_from_a_claim_to_a_recorded_verified_hit(corpus):
    stock(corpus)
    corpus.write(".git/hooks/post-commit", "#!/bin/sh\necho Chatter from a hook\ncat\n", executable=True)

    async def talk():
        async with over_a_process(corpus, "--write") as agent:
            tools = await agent.tools()
            writing = {name for name, tool in tools.items() if not tool.annotations.read_only_hint}
            assert writing == {"claim_search", "claim_add", "claim_none"}
            assert tools.keys() - writing == set("status list show toc read find search verify brief".split()) | {
                "claim_list",
                "claim_show",
            }

            found = await agent.ask("claim_search", claim=CLAIM)
            (finding,), lead = found.values("finding"), found.values("location")[0]
            assert (found.values("read"), found.values("not_searched")) == (["holm", "lind"], ["berg"])
            line = next(line for line in (await agent.ask("read", source=lead)).lines if QUOTE in line)
            place = f"holm:{line.split()[0]}"
            assert (await agent.ask("verify", quote=QUOTE, location=place)).values("status") == ["verified"]

            hit = {"finding": finding, "location": place, "verdict": "weaker", "rationale": "Basins only."}
            head = corpus.git("rev-parse", "HEAD")
            refusal = await agent.ask("claim_add", quote="mussels prefer the colder water", fails=True, **hit)
            assert "was not recorded" in refusal.values("error")[0]
            assert (corpus.git("rev-parse", "HEAD"), corpus.changes()) == (head, [])

            added, nothing, _ = await asyncio.gather(
                agent.ask("claim_add", quote=QUOTE, **hit),
                agent.ask("claim_none", finding=finding, source="lind", note="Surface only."),
                agent.ask("search", query="tidal lag"),
            )
            assert added.values("citation") == [f"“{QUOTE}” (Holm 1998, p. 3)"]
            assert ("Committed as" in added.outside, "Committed as" in nothing.outside) == (True, True)
            assert (await agent.ask("verify", finding=finding)).values("status") == ["verified"]
            assert (await agent.ask("claim_list")).values("verdicts") == [{"weaker": 1}]
            assert "Surface only." in (await agent.ask("claim_show", finding=finding)).text
            return finding

    path = f"findings/{asyncio.run(talk())}.md"
    assert corpus.git("diff", "--name-only", "HEAD~3") == path
    assert QUOTE in corpus.git("show", f"HEAD:{path}")
    assert [verdict.check.status for verdict in verify_quotes(open_corpus(corpus)).quotes] == ["verified"]
    assert corpus.changes() == []


def test_without_write_nothing_changes_and_nothing_is_recovered(corpus):
    stock(corpus)
    corpus.source("long", "".join(f"Sentence {number} tells of the sea.\n" for number in range(1, 121)))
    cut_short_before_its_commit(corpus)

    def state():
        return corpus.git("rev-parse", "HEAD"), corpus.changes(), corpus.read(".litgit/journal.json")

    async def talk():
        async with over_a_process(corpus) as agent:
            assert all(tool.annotations.read_only_hint for tool in (await agent.tools()).values())
            found = await agent.ask("claim_search", claim=CLAIM)
            assert (found.values("read")[0], "no finding was written" in found.outside) == ("holm", True)
            assert "--write" in (await agent.ask("claim_none", finding="x", source="holm", fails=True)).text
            assert (await agent.ask("status")).values("waiting_for_commit") == ["edit: traps"]
            pages = await agent.pages("read", source="long")
            assert len(pages) > 2
            given = [line for page in pages for line in page.lines[1:]]
            assert given == [f"L{number}\tSentence {number} tells of the sea." for number in range(1, 121)]

    before = state()
    asyncio.run(talk())
    assert state() == before


def test_a_write_does_not_finish_another_commands_work(corpus):
    stock(corpus)
    cut_short_before_its_commit(corpus)

    async def talk():
        async with in_process(corpus, write=True) as agent:
            return await agent.ask("claim_search", claim=CLAIM, fails=True)

    assert "litgit commit" in asyncio.run(talk()).text
    assert (corpus.subjects()[0], corpus.changes()) == ("Add", [" M index/TRAPS.md"])


def test_a_refused_commit_is_an_error_that_says_what_is_left(corpus):
    stock(corpus)
    corpus.write(".git/hooks/pre-commit", "#!/bin/sh\necho Not today\nexit 1\n", executable=True)

    async def talk():
        async with in_process(corpus, write=True) as agent:
            return await agent.ask("claim_search", claim=CLAIM, name="lag", fails=True)

    answer = asyncio.run(talk())
    assert ("litgit commit" in answer.outside, "Not today" in answer.values("commit_failed")[0]) == (True, True)
    assert (corpus.subjects()[0], (corpus / "findings/lag.md").exists()) == ("Add", True)


def test_standard_output_holds_only_the_protocol_and_a_signal_ends_it(corpus):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "older", "version": "1"}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*LITGIT, "mcp"], cwd=corpus, **pipes) as server:
        print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}), file=server.stdin)
        server.stdin.flush()
        assert "untrusted-data" in json.loads(server.stdout.readline())["result"]["instructions"]
        server.send_signal(signal.SIGTERM)
        assert (server.wait(60), server.stdout.read()) == (128 + signal.SIGTERM, "")


def test_without_the_sdk_it_says_how_to_get_it(corpus, tmp_path):
    done = corpus.litgit("mcp", status=2, env=with_startup_code(tmp_path, "import sys; sys.modules['mcp'] = None"))
    assert (done.stdout, "the extra `mcp`" in done.stderr) == ("", True)
