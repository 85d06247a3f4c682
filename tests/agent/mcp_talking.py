"""Talking to `litgit mcp` through the SDK's own client."""

import json
import os
import re
from contextlib import asynccontextmanager

from harness import LITGIT
from mcp import Client, StdioServerParameters

from litgit.agent.mcp.server import CorpusServer
from litgit.corpus.corpus import open_corpus
from litgit.text.tokens import estimate_tokens

_BLOCK = re.compile(r"^<(untrusted-data-[0-9a-f]{16})>\n(.*)\n</\1>$", re.MULTILINE | re.DOTALL)


class Answer:
    def __init__(self, result):
        (content,) = result.content
        self.text, self.failed, self.tokens = content.text, result.is_error, estimate_tokens(content.text)
        block = _BLOCK.search(self.text)
        self.lines, self.outside = block[2].split("\n") if block else [], _BLOCK.sub("", self.text)
        cursor = re.search(r'^CUT.*cursor="(.*)"\.$', self.outside, re.MULTILINE)
        self.cursor = cursor and cursor[1]

    def rows(self, key):
        return [row for row in (json.loads(line) for line in self.lines if line.startswith("{")) if key in row]

    def values(self, key):
        return [row[key] for row in self.rows(key)]


class Agent:
    def __init__(self, client):
        self.client = client

    async def ask(self, tool, *, fails=False, **arguments):
        answer = Answer(await self.client.call_tool(tool, arguments))
        assert answer.failed == fails, answer.text
        assert "a bug in litgit" not in answer.text
        return answer

    async def pages(self, tool, **arguments):
        pages = [await self.ask(tool, max_tokens=500, **arguments)]
        while pages[-1].cursor:
            pages.append(await self.ask(tool, max_tokens=500, cursor=pages[-1].cursor, **arguments))
        assert max(page.tokens for page in pages) <= 500
        return pages

    async def tools(self):
        return {tool.name: tool for tool in (await self.client.list_tools()).tools}


@asynccontextmanager
async def over_a_process(place, *flags):
    command = StdioServerParameters(
        command=LITGIT[0], args=[*LITGIT[1:], "mcp", *flags], cwd=place.path, env=dict(os.environ)
    )
    async with Client(command) as client:
        yield Agent(client)


@asynccontextmanager
async def in_process(place, **options):
    async with Client(CorpusServer(open_corpus(place), **options)) as client:
        yield Agent(client)
