// What the playground's tests share: the browser, and a user's moves.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const [executablePath, demo = "", keyed = "", site = ""] = process.argv.slice(2);
export const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Runs a test in a fresh window, which may log no fault and ask no other origin for anything. */
export function inWindow(name: string, origin: string, options: BrowserContextOptions, run: (page: Page) => Promise<void>) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 900, height: 980 }, ...options });
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on("console", (line) => line.text().startsWith("Failed to load resource") || faults.push(line.text()));
    const own = ["/", "/extract", "/search", "/playground/preview"].map((path) => origin + path);
    page.on("request", (request) => own.includes(request.url().replace(/#.*/, "")) || faults.push(request.url()));
    await page.goto(origin);
    await run(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

export const settled = (page: Page) => page.locator('#answer[aria-busy="false"]').waitFor({ state: "attached" });
export const shown = (page: Page, selector = "#answer") => page.locator(selector).innerText();

export async function ask(page: Page, text: string) {
  await page.getByLabel("URL or search query").fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

export async function press(page: Page, name: string) {
  await page.getByRole("button", { name }).first().press("Enter");
  await settled(page);
}

export async function picture(page: Page, name: string) {
  const folder = process.env.OKUR_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, caret: "initial" });
}

export async function runCurl(page: Page) {
  return JSON.parse(execFileSync("sh", ["-c", await shown(page, "#curl")], { encoding: "utf8", stdio: "pipe" }));
}

/** Sets an option, and folds the options away again. */
export async function setOption(page: Page, label: string, value: string | boolean, group = "#options") {
  const fold = (open: boolean) =>
    page.locator("#call details").evaluateAll((all, to) => all.map((one) => one.toggleAttribute("open", to)), open);
  await fold(true);
  const control = page.locator(group).getByLabel(label, { exact: true });
  if (typeof value === "boolean") await control.setChecked(value);
  else if (await control.evaluate((element) => element.tagName === "SELECT")) await control.selectOption({ label: value });
  else await control.fill(value);
  await fold(false);
}

/** Returns the body of the call that is on show. */
export async function sent(page: Page) {
  return JSON.parse(/ -d '(.*)'$/.exec(await shown(page, "#curl"))?.[1] ?? "");
}
