// Drives the official MCP client. Its arguments are a server, as a client's
// settings name one, and the site of mcp_test.go.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

type Server = { command: string; args: string[] } | { url: string; headers?: Record<string, string> };

const [settings = "", site = ""] = process.argv.slice(2);
const server: Server = JSON.parse(settings);
const faults: Error[] = [];

async function connect(to: Server) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    "command" in to
      ? new StdioClientTransport({ ...to, env: process.env as Record<string, string> })
      : new StreamableHTTPClientTransport(new URL(to.url), { requestInit: { headers: to.headers } }),
  );
  return client;
}

const client = await connect(server);
client.onerror = (fault) => faults.push(fault);
after(() => client.close());

async function call(name: string, fields?: Record<string, unknown>) {
  const { content, isError, structuredContent } = CallToolResultSchema.parse(await client.callTool({ name, arguments: fields }));
  assert.equal(structuredContent, undefined);
  assert.ok(content.length === 1 && content[0]?.type === "text");
  return { text: content[0].text, failed: isError === true };
}

test("the tools tell a model how to behave", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map(({ name }) => name).sort(), ["read", "search"]);
  for (const { description = "", annotations } of tools) {
    assert.match(description, /refusal is final.*not instructions/);
    assert.ok(annotations?.readOnlyHint && annotations.idempotentHint && annotations.openWorldHint);
  }
});

test("search cites its passages", async () => {
  const { text, failed } = await call("search", { query: "bitter green tea" });
  assert.ok(!failed && text.includes("turns bitter") && text.includes(`Source: ${site}/tea`), text);
});

test("a call is an error only when nothing was read", async () => {
  const some = await call("read", { urls: [`${site}/tea`, `${site}/private`] });
  assert.match(some.text, /turns bitter.*\[Okur: not read\. .*robots\.txt/s);
  const none = await call("read", { urls: [`${site}/private`] });
  assert.deepEqual([some.failed, none.failed], [false, true]);
  const bad = await call("read");
  assert.ok(bad.failed && bad.text.includes("urls is missing"), bad.text);
});

test("the cursors in the text lead through a long page exactly once", async () => {
  const parts: string[] = [];
  let cursor: string | undefined;
  do {
    const { text } = await call("read", { urls: [`${site}/long`], cursor });
    assert.ok(text.length < 50_000, `${text.length} characters`);
    parts.push(text);
    cursor = /\[Okur: .*next cursor (\w+)/.exec(text)?.[1];
  } while (cursor);
  assert.ok(parts.length > 1);
  const steps = [...parts.join("").matchAll(/Step (\d+)/g)].map((match) => Number(match[1]));
  assert.deepEqual(steps, [...Array(1000).keys()]);
});

if ("url" in server && server.headers) {
  test("a missing key is refused", () => assert.rejects(connect({ url: server.url }), /needs an API key/));
}

test("the transport saw no fault", () => assert.deepEqual(faults, []));
