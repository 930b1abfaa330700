// Drives Tavily's SDK and LangChain's tools against "okur demo --api-keys=KEY".
import assert from "node:assert/strict";
import { test } from "node:test";
import { TavilyExtract, TavilySearch } from "@langchain/tavily";
import { tavily } from "@tavily/core";

const [origin = ""] = process.argv.slice(2);
const client = tavily({ apiKey: "KEY", apiBaseURL: `${origin}/` });
const langchain = { tavilyApiKey: "KEY", apiBaseUrl: origin };
const [tea, secret] = ["http://kettle.test/", "http://kettle.test/private"];
const query = "green tea water temperature";

test("search takes Tavily's options, and a refusal shows in the text", async () => {
  const answer = await client.search(query, {
    searchDepth: "advanced",
    topic: "general",
    maxResults: 4,
    includeAnswer: "basic",
    includeImages: true,
    includeImageDescriptions: true,
    includeRawContent: "markdown",
    includeDomains: ["https://kettle.test/"],
    timeRange: "y",
    country: "japan",
    chunksPerSource: 2,
    includeFavicon: true,
    autoParameters: true,
  });
  const [best] = answer.results;
  assert.equal(best?.url, tea);
  assert.ok(best.score > 0.5, `score ${best.score}`);
  assert.match(best.rawContent ?? "", /## Storing the leaves/);
  assert.match(answer.results.find(({ url }) => url === secret)?.content ?? "", /^\[Okur: not read\. .*robots\.txt/);
  assert.deepEqual(answer.images, []);
  assert.equal(typeof answer.responseTime, "number");
});

test("extract gives pages and reasons", async () => {
  const answer = await client.extract([tea, secret], { format: "text", extractDepth: "advanced", includeImages: true, timeout: 20.5 });
  assert.match(answer.results[0]?.rawContent ?? "", /cool to 80 °C/);
  assert.equal(answer.failedResults[0]?.url, secret);
  assert.match(answer.failedResults[0].error, /robots\.txt/);
});

test("extract with a query gives passages", async () => {
  const { results } = await client.extract([tea], { query: "closed tin", chunksPerSource: 1 });
  assert.match(results[0]?.rawContent ?? "", /closed tin/);
  assert.doesNotMatch(results[0]?.rawContent ?? "", /Gyokuro/);
});

test("an error keeps its sentence", async () => {
  await assert.rejects(client.extract(Array(11).fill(tea)), /split the call/);
  await assert.rejects(tavily({ apiKey: "wrong", apiBaseURL: origin }).search(query), /not one of this server's/);
});

test("LangChain's tools pass on Okur's own fields", async () => {
  const found = await new TavilySearch({ ...langchain, maxResults: 2 }).invoke({ query, searchDepth: "basic", includeDomains: [] });
  assert.deepEqual([found.results.length, found.results[0].outcome], [2, "ok"]);
  const read = await new TavilyExtract(langchain).invoke({ urls: [tea, secret] });
  assert.equal(read.failed_results[0].outcome, "robots_disallowed");
});

test("LangChain discards the reasons when nothing was read, as the manual warns", async () => {
  const { error } = await new TavilyExtract(langchain).invoke({ urls: [secret] });
  assert.match(error, /No extracted results/);
  assert.doesNotMatch(error, /robots/);
});
