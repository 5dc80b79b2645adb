// The browser that the tests drive: Chromium, or Firefox with TEST_BROWSER=firefox.
// playwright-core is held at 1.63, since 1.66 sends commands that Debian's Firefox lacks.

import fs from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

const isFirefox = process.env.TEST_BROWSER === "firefox";

/** The options of a test that needs a touch screen, a colour scheme or paper. */
export const EMULATED = { skip: isFirefox && "Firefox's driver does not emulate what this needs" };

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
