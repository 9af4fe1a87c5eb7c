// Drives the built page in headless Chromium, which must be on the PATH or named by $CHROMIUM.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const KEY = "playfit-playground";
export const PHONE = { viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true };

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** A test on a fresh page, which must make no request and raise no error. It may open more tabs. */
export function onPage(name, options, play) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const faults = [];
    async function openTab() {
      const page = await context.newPage();
      page.on("request", (it) => it.url().startsWith(PAGE) || faults.push(it.url()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (it) => it.type() === "error" && faults.push(it.text()));
      await page.goto(PAGE);
      await page.waitForSelector("#quiz .question:not(:empty)");
      return page;
    }
    await play(await openTab(), openTab);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

export async function reload(page) {
  await page.reload();
  await page.waitForSelector("#bugs .rating:not(:empty)", { state: "attached" });
}

/** Bugs then get away only when a test lets them, however busy the machine is. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await reload(page);
  await page.clock.pauseAt(3_600_000);
}

export async function nextBug(page) {
  do await page.clock.runFor(100);
  while (!(await page.locator("#floor .lit").count()));
}

export async function solution(page) {
  const [left, sign, right] = (await page.textContent("#quiz .question")).split(" ");
  const [a, b] = [Number(left), Number(right)];
  return `${{ "+": a + b, "−": a - b, "×": a * b, "÷": a / b }[sign]}`;
}

export async function type(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export const meter = (page, panel) =>
  Promise.all([".rating", ".success", ".count"].map((it) => page.textContent(`${panel} ${it}`)));

export async function choose(page, name, content) {
  await page.setInputFiles("#csv", { name, mimeType: "text/csv", buffer: Buffer.from(content) });
  return page.textContent(`#csv-status:has-text("${name}")`);
}

export const saved = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);
