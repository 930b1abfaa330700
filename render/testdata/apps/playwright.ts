// The peer in the benchmarks: Playwright with a new context a page, waiting for an
// idle network. It serves GET /?url=ADDRESS on loopback and answers with the page's
// HTML. It prints its port, and stops when its standard input closes.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.argv.at(-1),
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*"],
});

const server = createServer(async (request, response) => {
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    const address = new URL(request.url ?? "", "http://localhost").searchParams.get("url") ?? "";
    await page.goto(address, { waitUntil: "networkidle" });
    response.end(await page.content());
  } catch (error) {
    response.writeHead(500).end(String(error));
  } finally {
    // As in Okur, the caller does not wait for this.
    await context.close();
  }
});
server.listen(0, "127.0.0.1", () => console.log((server.address() as AddressInfo).port));

process.stdin.resume().on("end", async () => {
  await browser.close();
  process.exit();
});
