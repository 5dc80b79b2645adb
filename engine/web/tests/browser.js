// The browser that the tests drive: Chromium, or Firefox with TEST_BROWSER=firefox.

import fs from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.TEST_BROWSER === "firefox";

function installed(...names) {
  return process.env.PATH.split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
}

function launch() {
  if (!isFirefox)
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? installed("chromium") });
  // This channel drives an ordinary Firefox, through WebDriver BiDi.
  const executablePath = process.env.FIREFOX ?? installed("firefox-esr", "firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath });
}

let browser;
let idleTimer;

/** A page with a fresh profile. Launching is slow, so the browser stays while tests keep coming. */
export async function newPage(options) {
  clearTimeout(idleTimer);
  const running = await (browser ??= launch());
  const page = await running.newPage(options);
  const close = async () => {
    await page.close();
    if (running.contexts().length > 0) return;
    idleTimer = setTimeout(() => {
      browser = undefined;
      running.close();
    }, 300);
  };
  return { page, close };
}
