// The built page as a daemon serves it, under its own Content-Security-Policy.
import assert from "node:assert/strict";
import { join } from "node:path";
import { freePort } from "./free-port.mjs";
import { tap, visit } from "./page.mjs";
import { build } from "./program.mjs";

/** The port is fixed, so that a page finds the daemon again after a restart. */
export async function livePageSettings() {
  const place = `127.0.0.1:${await freePort()}`;
  return {
    "web.listen": place,
    "web.url": `http://${place}`,
    "web.page": join(build, "page.html"),
    "log.level": "info",
  };
}

export const linkIn = (text) => /http:\/\/\S+#(?:play|watch|proof)=[\w&=-]+/.exec(text)[0];

/** Opens a link from chat. Leaving checks that the page had no error, asked nobody but its host, and kept any secret to
 * the fragment and the bearer header. */
export async function openLink(browser, link, options) {
  const [address, fragment] = link.split("#");
  const { page, faults, leave } = await visit(browser, { ...options, address, view: `#${fragment}` });
  const secret = /^play=(\w+)/.exec(fragment)?.[1];
  const sent = [];
  page.on("request", (request) => {
    sent.push(JSON.stringify([request.postData(), { ...request.headers(), authorization: null }]));
  });
  const leaveHost = async () => {
    const kept = JSON.stringify(await page.context().storageState());
    if (secret)
      assert.deepEqual(
        [...faults, ...sent, kept].filter((text) => text.includes(secret)),
        [],
      );
    // The browser itself reports each refusal and lost connection as an error.
    const isExpected = (fault) => fault.startsWith(`${address}api/`) || fault.startsWith("Failed to load resource");
    faults.splice(0, Infinity, ...faults.filter((fault) => !isExpected(fault)));
    await leave();
  };
  return { page, leave: leaveHost };
}

export const sees = (page, text, within = "body") => page.locator(within).getByText(text).first().waitFor();

/** Makes steps in the referee's notation, by taps. */
export async function tapSteps(page, ...steps) {
  for (const step of steps) {
    await tap(page, ...step.match(/[a-h][1-8]/g));
    if (/^\w{4}[qrbn]$/.test(step)) await page.locator(`[data-step=${step}]`).click();
  }
}
