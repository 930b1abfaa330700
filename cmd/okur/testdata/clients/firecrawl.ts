// Drives Firecrawl's SDK and its MCP server. The arguments are an Okur with the
// key KEY, and the sites of firecrawl_test.go.
import assert from "node:assert/strict";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { type Document, Firecrawl } from "@mendable/firecrawl-js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const [okur = "", site = "", ...refusingSites] = process.argv.slice(2);

// The clients reach Okur through a relay that counts their requests.
let requests = 0;
const relay = createServer((asked, answer) => {
  requests++;
  const { method, headers } = asked;
  asked.pipe(
    request(okur + asked.url, { method, headers }, (reply) => reply.pipe(answer.writeHead(reply.statusCode ?? 500, reply.headers))),
  );
});
await new Promise<void>((resolve) => relay.listen(0, "127.0.0.1", resolve));
const apiUrl = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;

async function inOneRequest<T>(call: () => Promise<T>): Promise<T> {
  const before = requests;
  const [outcome] = await Promise.allSettled([call()]);
  assert.equal(requests - before, 1, "the client asked again");
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

const sdk = new Firecrawl({ apiKey: "KEY", apiUrl });
const mcp = new Client({ name: "test", version: "1" });
// It reports on its use only with CLOUD_SERVICE, and inherits no such setting.
await mcp.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: ["node_modules/firecrawl-mcp/dist/index.js"],
    env: { FIRECRAWL_API_URL: apiUrl, FIRECRAWL_API_KEY: "KEY", FIRECRAWL_NO_SEARCH_FEEDBACK: "1", FIRECRAWL_NO_ENDPOINT_FEEDBACK: "1" },
  }),
);
after(async () => {
  await mcp.close();
  relay.close();
  relay.closeAllConnections();
});

async function tool(name: string, fields: Record<string, unknown>) {
  const { content, isError } = CallToolResultSchema.parse(await inOneRequest(() => mcp.callTool({ name, arguments: fields })));
  assert.ok(content[0]?.type === "text");
  if (isError) throw new Error(content[0].text);
  return JSON.parse(content[0].text);
}

type Options = { formats?: ("markdown" | "links" | "screenshot")[]; includeTags?: string[]; waitFor?: number; proxy?: "stealth" };
type Page = Pick<Document, "markdown" | "links" | "warning"> & { url?: string; metadata?: { statusCode?: number; error?: string } };

const clients: Record<
  string,
  { scrape(url: string, options?: Options): Promise<Page>; search(query: string, scrapeOptions?: Options): Promise<Page[]> }
> = {
  "the SDK": {
    scrape: (url, options) => inOneRequest(() => sdk.scrape(url, options)),
    search: async (query, scrapeOptions) =>
      (await inOneRequest(() => sdk.search(query, { limit: 3, tbs: "qdr:y", scrapeOptions }))).web ?? [],
  },
  "the SDK's v1": {
    scrape: async (url, options) => {
      const page = await inOneRequest(() => sdk.v1.scrapeUrl(url, options));
      assert.ok(page.success);
      return page;
    },
    search: async (query, scrapeOptions) => (await inOneRequest(() => sdk.v1.search(query, { scrapeOptions }))).data,
  },
  "the MCP server": {
    scrape: (url, options) => tool("firecrawl_scrape", { url, ...options }),
    search: async (query, scrapeOptions) => (await tool("firecrawl_search", { query, scrapeOptions })).data.web,
  },
};

for (const [name, client] of Object.entries(clients)) {
  test(`${name} reads a page with its links, and sees its notes`, async () => {
    const page = await client.scrape(`${site}/tea`, { formats: ["markdown", "links"], waitFor: 1000 });
    assert.match(page.markdown ?? "", /turns bitter/);
    assert.deepEqual([page.links, page.metadata?.statusCode], [[`${site}/shop`, `${site}/kettle`], 200]);
    const file = await client.scrape(`${site}/notes.txt`, { includeTags: ["p"] });
    assert.match(file.warning ?? "", /applies to HTML only/);
  });

  test(`${name} searches, and reads the results if asked to`, async () => {
    const [listed] = await client.search("green tea");
    assert.deepEqual([listed?.url, listed?.markdown], [`${site}/tea`, undefined]);
    const [read] = await client.search("green tea", { formats: ["markdown"] });
    assert.match(read?.markdown ?? "", /turns bitter/);
  });

  test(`${name} gets a site's status, and does not ask again`, async () => {
    for (const status of [403, 429, 502]) {
      const page = await client.scrape(`${refusingSites.pop()}/${status}`);
      assert.equal(page.metadata?.statusCode, status);
      assert.match(page.metadata.error ?? "", new RegExp(`answered ${status}`));
    }
  });

  test(`${name} shows why a call failed, and does not ask again`, async () => {
    await assert.rejects(client.scrape(`${site}/private`), /robots\.txt/);
    await assert.rejects(client.scrape(`${site}/tea`, { proxy: "stealth" }), /one identity/);
    await assert.rejects(client.scrape(`${site}/tea`, { formats: ["screenshot"] }), /no screenshots/);
    await assert.rejects(client.search("outage"), /SearXNG failed with status 502/);
  });
}

test("crawl and map name the way to get links", async () => {
  await assert.rejects(sdk.crawl(site), /does not crawl.*scope: links/);
  await assert.rejects(sdk.map(site), /scope: links/);
  await assert.rejects(tool("firecrawl_map", { url: site }), /scope: links/);
});

test("a wrong key is named", () => assert.rejects(new Firecrawl({ apiKey: "wrong", apiUrl }).scrape(site), /not one of this server's/));
