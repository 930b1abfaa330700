// Drives the playground in a browser. Its arguments are the browser, a demo
// server, one with the key KEY, and the site of playground_test.go.
// With OKUR_TEST_SCREENSHOTS set to a folder, it saves pictures there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const [executablePath, demo = "", keyed = "", site = ""] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Runs a test in a fresh window, which may log no fault and ask no other origin for anything. */
function inWindow(name: string, origin: string, options: BrowserContextOptions, run: (page: Page) => Promise<void>) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 900, height: 940 }, ...options });
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on("console", (line) => line.text().includes("responded with a status") || faults.push(line.text()));
    const own = ["/", "/extract", "/search", "/playground/preview"].map((path) => origin + path);
    page.on("request", (request) => own.includes(request.url()) || faults.push(request.url()));
    await page.goto(origin);
    await run(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const settled = (page: Page) => page.locator('#answer[aria-busy="false"]').waitFor({ state: "attached" });
const shown = (page: Page, selector = "#answer") => page.locator(selector).innerText();

async function ask(page: Page, text: string) {
  await page.getByLabel("URL or search query").fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

async function press(page: Page, name: string) {
  await page.getByRole("button", { name }).first().press("Enter");
  await settled(page);
}

async function picture(page: Page, name: string) {
  const folder = process.env.OKUR_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, caret: "initial" });
}

async function runCurl(page: Page) {
  const env = { ...process.env, OKUR_KEY: "KEY" };
  return JSON.parse(execFileSync("sh", ["-c", await shown(page, "#curl")], { env, encoding: "utf8", stdio: "pipe" }));
}

inWindow("a page is read by keyboard alone", demo, {}, async (page) => {
  await page.locator("#input:focus").waitFor();
  await page.keyboard.type("http://kettle.test/\n");
  await settled(page);
  assert.match(await shown(page, "#status"), /^1 of 1 read · \d+ tokens · \d+ ms$/);
  assert.equal(await shown(page, ".rendered strong"), "80 °C");
  assert.equal(await page.locator(".rendered tbody tr").count(), 3);
  await picture(page, "playground");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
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
    assert.match((await page.locator(".passages a").first().getAttribute("href")) ?? "", /^http:\/\/kettle\.test\/#/);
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
  const last = Number([...(await shown(page, ".rendered")).matchAll(/Step (\d+)/g)].at(-1)?.[1]);
  await press(page, "Next part");
  assert.equal(Number(/Step (\d+)/.exec(await shown(page, ".rendered"))?.[1]), last + 1);
  assert.equal((await runCurl(page)).results[0].raw_content, await page.locator(".markdown").textContent());
  await picture(page, "paging");
  await press(page, "Back to the start");
  assert.match(await shown(page), /Step 0\b/);

  await page.getByText("Options", { exact: true }).click();
  await page.getByLabel("Max tokens").fill("");
  await ask(page, `${site}/long`);
  assert.match(await shown(page), /at most 64 KB.*Step 999/s);
});

inWindow("a key is asked for, and stays out of the curl line", keyed, {}, async (page) => {
  const query = `tea's "best" $(echo cup) \`echo pot\` \\ !`;
  assert.ok(await page.getByLabel("API key").isHidden());
  await ask(page, query);
  assert.match(await shown(page, "#status"), /401.*needs an API key/);
  await picture(page, "key");
  await page.keyboard.type("KEY\n");
  await settled(page);
  assert.equal(await shown(page, ".rendered strong >> nth=0"), "80 °C");
  assert.match(await shown(page, "#curl"), /Bearer \$OKUR_KEY"/);
  assert.equal((await runCurl(page)).query, query);
});

inWindow("a page's text stays text", demo, {}, async (page) => {
  await page.getByText("Options", { exact: true }).click();
  await page.getByLabel("Images").check();
  for (const question of ["", "hostile"]) {
    await page.getByLabel("Question").fill(question);
    await ask(page, `${site}/hostile.html ${site}/hostile.md javascript://x/%0Aalert(1)`);
    assert.match(await shown(page, "#status"), /^2 of 3 read/);
    assert.match(await shown(page), /<script>alert/);
    assert.equal(await page.locator("#answer :is(script, img, svg, iframe, style, link, meta, form, [style], [id], [onerror])").count(), 0);
    for (const link of await page.locator("#answer a[href]").all()) assert.ok((await link.getAttribute("href"))?.startsWith(site));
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
});
