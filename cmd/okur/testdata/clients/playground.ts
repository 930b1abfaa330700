// Drives the playground in a browser. Its arguments are the browser, a demo
// server, one with the key KEY, and the site of playground_test.go.
// With OKUR_TEST_SCREENSHOTS set to a folder, it saves pictures there.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  ask,
  browser,
  demo,
  inWindow,
  keyed,
  picture,
  press,
  runCurl,
  sent,
  setOption,
  settled,
  shown,
  site,
} from "./playground-window.js";

const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
const steps = async (page: Page) => [...(await shown(page, ".rendered")).matchAll(/Step (\d+)/g)].map((step) => Number(step[1]));
const scrolled = (page: Page) => page.evaluate<number>("Math.round(scrollY)");

inWindow("a page is read by keyboard alone", demo, {}, async (page) => {
  await page.locator("#input:focus").waitFor();
  await page.keyboard.type("http://kettle.test/\n");
  await settled(page);
  assert.match(await shown(page, "#status"), /^1 of 1 read · \d+ tokens · \d+ ms$/);
  assert.equal(await shown(page, ".rendered strong"), "80 °C");
  assert.equal(await page.locator(".rendered tbody tr").count(), 3);
  await picture(page, "playground");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await shown(page), /\*\*80 °C\*\*/);
});

inWindow(
  "a search shows passages and refusals on a dark phone",
  demo,
  { viewport: { width: 360, height: 900 }, colorScheme: "dark" },
  async (page) => {
    await ask(page, "green tea water temperature");
    assert.match(await shown(page), /robots_disallowed.*Not read: .*robots\.txt/s);
    await picture(page, "phone");
    await page.getByLabel("Passages", { exact: true }).check();
    await press(page, "Read the whole page");
    assert.match(await shown(page, "#curl"), /\/extract' -d '.*"urls":\["http:\/\/kettle\.test\/"\]/);
    for (const details of await page.locator("details").all()) await details.evaluate((element) => element.setAttribute("open", ""));
    await picture(page, "phone-options");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(22, 25, 28)");
  },
);

inWindow("the input is told apart as people type it", demo, {}, async (page) => {
  const urls = [
    "kettle.test",
    " <http://kettle.test/a b> ",
    "çay.test/demlik",
    "127.0.0.1:8000/x",
    "a.test, b.test",
    "http://a.test/?q=green tea",
  ];
  for (const text of [...urls, "tea", "what is node.js", "site:kettle.test", "3.14", "緑茶"]) {
    await page.getByLabel("URL or search query").fill(text);
    assert.equal(await shown(page, "#send"), urls.includes(text) ? "Read" : "Search", text);
  }
});

inWindow("a long page is followed by cursor, and the curl line makes the same call", demo, {}, async (page) => {
  await ask(page, `${site}/long`);
  const first = await steps(page);
  await press(page, "Next part");
  assert.equal((await steps(page))[0], first.length);
  assert.equal((await runCurl(page)).results[0].raw_content, await page.locator(".markdown").textContent());
  await picture(page, "paging");
  await press(page, "From the start");
  assert.match(await shown(page), /Step 0\b/);

  await setOption(page, "Max tokens", "");
  await ask(page, `${site}/long`);
  assert.match(await shown(page), /at most 64 KB.*Step 999/s);
});

inWindow("all of the dialect is shown", demo, {}, async (page) => {
  await setOption(page, "Include images", true);
  await setOption(page, "Scope", "page");
  await ask(page, `${site}/dialect`);
  await picture(page, "dialect");
  for (const [selector, want] of Object.entries({
    h3: ["Small"],
    ".tex": ["$f(x^*) = g(y^*)$", "$\\{a_1\\} \\\\ b_2$", "$$a < b_{*} * c_{*}$$", "$\\vert x\\vert$"],
    strong: ["$6"],
    em: [],
    sub: ["2"],
    sup: ["6", "[7]"],
    del: ["old", "(b)"],
    "li:has(:checked)": [" Boil"],
    "li:has(input:not(:checked))": [" Pour"],
    "ol:is([start='3'], [start='9']) li": ["Third", "Ninth"],
    "pre[data-language=go]": ['a := "```" // $*b*$\n'],
    "td:has(br)": ["onetwo"],
    "blockquote p": ["Quoted"],
    "a[href]": ["x", "[image] A pot"],
    ".footnote > *": ["[7]", "Ibid."],
  })) {
    assert.deepEqual(await texts(page, `.rendered ${selector}`), want, selector);
  }
  assert.match(await shown(page, ".rendered"), /costs \$5 or \$6.*\*golden hour\*, <sub>, \[x\] and.*a\|b/s);
  assert.ok(await page.locator(".rendered thead").isHidden());

  await ask(page, `${site}/plain.txt`);
  assert.equal(await shown(page, ".rendered"), "2*3*4\nis a line");
  await setOption(page, "Format", "text");
  await ask(page, `${site}/dialect`);
  assert.match(await shown(page, ".rendered"), /H₂O, 10⁶, ~~old~~.*\*golden hour\*/);
});

// Only the keyed server blocks loopback, as the sample of address_blocked needs.
inWindow("each sample shows its outcome and what to do, and leaves no option behind", keyed, {}, async (page) => {
  await picture(page, "samples");
  const outcomes = await texts(page, "#samples .outcomes button");
  assert.equal(outcomes.length, 18);
  await press(page, "An article");
  await page.keyboard.type("KEY\n");
  await settled(page);
  for (const outcome of outcomes) {
    await page.getByText("Samples", { exact: true }).press("Enter");
    await press(page, outcome);
    assert.equal(await shown(page, ".outcome"), outcome);
    const remedy = await shown(page, `[data-schema=Outcome] tr:has(td:first-child :text-is("${outcome}")) td:last-child`);
    assert.ok((await shown(page)).includes(`What to do: ${remedy}.`), outcome);
  }
  assert.equal((await sent(page)).render, "never");
  await ask(page, "http://kettle.test/");
  assert.deepEqual(await sent(page), { urls: ["http://kettle.test/"], max_tokens: 4000 });
});

inWindow("a citation of the demo opens at its passage", demo, {}, async (page) => {
  await press(page, "A search");
  await page.getByLabel("Passages", { exact: true }).check();
  assert.equal(await page.locator('#answer a[href*=".test"]').count(), 0);
  await press(page, "› Temperature and time");
  assert.deepEqual((await sent(page)).urls, ["http://kettle.test/#temperature"]);
  assert.equal(await shown(page, ".cited:visible"), "Temperature and time");
  await page.goBack();
  assert.ok(await page.locator(".passages").isVisible());
});

inWindow("what was left out, the notes and the next page are within reach", demo, {}, async (page) => {
  await press(page, "Formulas and footnotes");
  assert.match(await shown(page, ".note"), /^Left out of the main content:\s+Comments \(\d+ tokens\)/);
  await press(page, "The site’s next page");
  assert.match(await shown(page, ".rendered"), /A lid slows/);
  await page.goBack();
  await press(page, "Read with scope: page");
  assert.match(await shown(page, ".rendered"), /splash of cold water/);
  await setOption(page, "Query", "zebra");
  await ask(page, "http://kettle.test/");
  assert.match(await shown(page, ".note"), /^Note: .*match/);
});

inWindow("options reach the call as the API takes them", demo, {}, async (page) => {
  await setOption(page, "Exclude selector", "table");
  await setOption(page, "Include links", false);
  await setOption(page, "Include domains", "kettle.test, no-ai.test");
  await setOption(page, "Read pages", "0");
  await setOption(page, "Timeout", "30.5", "#search-options");
  const shared = { exclude_selector: "table", include_links: false, max_tokens: 4000 };
  await ask(page, "tea");
  assert.deepEqual(await sent(page), {
    query: "tea",
    ...shared,
    include_domains: ["kettle.test", "no-ai.test"],
    read_pages: 0,
    timeout: 30.5,
  });
  await ask(page, "http://kettle.test/");
  assert.deepEqual(await sent(page), { urls: ["http://kettle.test/"], ...shared });
  assert.doesNotMatch(await shown(page), /Gyokuro/);
});

inWindow("a bad option is named though it is folded away, and no old page stays", demo, {}, async (page) => {
  for (const [label, value, text] of [
    ["Max tokens", "0", "http://kettle.test/black"],
    ["Max tokens", "1.5", "tea"],
    ["Read pages", "11", "tea"],
  ] as const) {
    await ask(page, "http://kettle.test/");
    await setOption(page, label, value);
    await ask(page, text);
    assert.match(await shown(page, "#status.problem"), new RegExp(`^${label}: .`));
    assert.equal(await page.locator(":focus:visible").inputValue(), value);
    assert.equal(await shown(page), "");
    await setOption(page, label, "");
  }
  await setOption(page, "Selector", "[");
  await ask(page, "http://kettle.test/");
  assert.match(await shown(page, "#status.problem"), /selector is not a valid CSS selector/);
  await ask(page, " ");
  assert.match(await shown(page, "#status.problem"), /Paste a URL/);
});

inWindow("Back, Forward and a reload keep the place", demo, { viewport: { width: 900, height: 500 } }, async (page) => {
  await ask(page, "green tea");
  const [results, last] = [await shown(page), page.getByRole("button", { name: "Read the whole page" }).last()];
  await last.focus();
  const place = await scrolled(page);
  assert.ok(place > 0);
  await last.press("Enter");
  await settled(page);
  const [result, url] = [await shown(page), await page.locator("#input").inputValue()];
  assert.deepEqual((await sent(page)).urls, [url]);
  assert.match(result, /Siyah çay/);
  await page.getByRole("link", { name: "API reference" }).click();
  await page.goBack();
  assert.equal(await shown(page), result);

  await page.getByRole("button", { name: "Back", exact: true }).click();
  await page.waitForFunction(`Math.round(scrollY) === ${place}`);
  assert.deepEqual([await shown(page), await page.locator("#input").inputValue()], [results, "green tea"]);
  assert.equal(await shown(page, ":focus"), "Read the whole page");
  await page.goForward();
  await page.reload();
  await settled(page);
  assert.equal(await shown(page), result);
  assert.doesNotMatch(await page.evaluate<string>("JSON.stringify(history.state)"), /Siyah çay/);
});

inWindow("a part that cannot be had leaves the one before it", demo, {}, async (page) => {
  await setOption(page, "Max tokens", "1000");
  await ask(page, `${site}/long`);
  const first = await steps(page);
  const unreachable = { results: [], failed_results: [{ url: site, outcome: "unreachable", error: "Not read: no connection." }] };
  for (const [answer, message] of [
    [undefined, /could not be reached/],
    [{ status: 504, body: "<html>" }, /Error 504/],
    [{ json: unreachable }, /no connection/],
  ] as const) {
    await page.route("**/extract", (route) => (answer ? route.fulfill(answer) : route.abort()), { times: 1 });
    await press(page, "Next part");
    assert.match(await shown(page, "#status.problem"), message);
    assert.deepEqual(await steps(page), first);
    assert.equal(await shown(page, ":focus"), "Next part");
    assert.ok(((await page.locator("#status").boundingBox())?.y ?? -1) >= 0, "the message is in view");
  }
  await page.route("**/preview", (route) => route.abort());
  await press(page, "Next part");
  assert.match(await shown(page), /shown as Markdown/);
  assert.equal((await steps(page))[0], first.length);
});

inWindow("the next part takes the options as they are now", demo, {}, async (page) => {
  await ask(page, `${site}/long`);
  const first = await steps(page);
  await setOption(page, "Max tokens", "200");
  await setOption(page, "Format", "text");
  await press(page, "Next part");
  const [second, { max_tokens, format }] = [await steps(page), await sent(page)];
  assert.deepEqual([max_tokens, format, second[0]], [200, "text", first.length]);
  assert.ok(second.length < first.length / 10);
  await setOption(page, "Max tokens", "");
  await press(page, "Next part");
  assert.equal((await steps(page)).at(-1), 999);
});

inWindow("a search says why a result is not read, and when there is none", demo, {}, async (page) => {
  await setOption(page, "Read pages", "1");
  await ask(page, "green tea water temperature");
  assert.match(await shown(page, "#status"), /^1 of 1 read · 4 only listed/);
  assert.match(await shown(page, "article >> nth=1"), /not_read.*reads only its top results.*raise read_pages/s);
  const colours = await page.evaluate<string[]>(`[...document.querySelectorAll(".outcome")].map((name) => getComputedStyle(name).color)`);
  assert.notEqual(colours[0], colours[1]);
  await setOption(page, "Include domains", "nowhere.test");
  await ask(page, "green tea");
  assert.match(await shown(page, "#status"), /^No results/);
  assert.match(await shown(page), /found nothing/);
});

inWindow(
  "a key is asked for, a wrong one named, and the curl line works as it is",
  keyed,
  { permissions: ["clipboard-read", "clipboard-write"] },
  async (page) => {
    const query = `tea's "best" $(echo cup) \`echo pot\` \\ !`;
    assert.ok(await page.getByLabel("API key").isHidden());
    await ask(page, query);
    assert.match(await shown(page, "#status"), /needs an API key/);
    assert.match(await shown(page, "#same-call"), /Bearer YOUR_KEY.*in place of YOUR_KEY/s);
    for (const [key, message] of [
      ["“KEY”", /^Wrong key\. It holds “/],
      ["鍵", /^Wrong key/],
      ["key", /^Wrong key/],
      ["Bearer KEY\u200b ", / read · /],
      ["çay'ı", / read · /],
    ] as const) {
      await page.locator("#key:focus").fill(key);
      await page.keyboard.press("Enter");
      await settled(page);
      assert.match(await shown(page, "#status"), message, key);
    }
    await picture(page, "key");
    assert.equal((await runCurl(page)).query, query);
    assert.equal(await page.evaluate(`getComputedStyle(document.querySelector(".secret")).color`), "rgba(0, 0, 0, 0)");
    await page.getByRole("button", { name: "Copy" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), await shown(page, "#curl"));
    assert.doesNotMatch(await page.evaluate<string>("JSON.stringify(history.state)"), /çay/);
  },
);

inWindow("a page's text stays text", demo, {}, async (page) => {
  await setOption(page, "Include images", true);
  for (const question of ["", "hostile"]) {
    await setOption(page, "Query", question);
    await ask(page, `${site}/hostile.html ${site}/hostile.md javascript://x/%0Aalert(1)`);
    assert.match(await shown(page, "#status"), /^2 of 3 read/);
    assert.match(await shown(page), /<script>alert/);
    assert.equal(await page.locator("#answer :is(script, img, svg, iframe, style, link, meta, form, [style], [id], [onerror])").count(), 0);
    for (const link of await page.locator('#answer a[href]:not([href="#schema-Outcome"])').all())
      assert.ok((await link.getAttribute("href"))?.startsWith(site));
  }
  await picture(page, "hostile");
});

test("the policy stops what a faulty preview would let through", async () => {
  const page = await browser.newPage();
  await page.route("**/preview", (route) => route.fulfill({ body: `<img src="${site}/leak" onerror="document.title = 'ran'">` }));
  await page.goto(demo);
  const blocked = page.waitForEvent("console", (line) => line.text().includes("inline event handler"));
  await ask(page, "http://kettle.test/");
  await blocked;
  assert.equal(await page.title(), "Okur playground");
});

inWindow("the reference leads from a route to its objects", demo, {}, async (page) => {
  await page.getByText("Read 1 to 10 URLs at once").click();
  await page.locator("#reference").evaluate((heading) => heading.scrollIntoView());
  await picture(page, "reference");
  await page.getByRole("link", { name: "ExtractResponse" }).first().click();
  assert.match(await shown(page, "details:has(#schema-ExtractResponse)"), /failed_results\s+list of Failure, required/);
  assert.match(await shown(page, "tr:has-text('backing_off')"), /the site wants a pause.*Come back after retry_after/s);
});
