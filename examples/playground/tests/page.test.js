// Plays the built page in headless Chromium, which must be on the PATH or named by $CHROMIUM.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const KEY = "playfit-playground";
const PHONE = { viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true };

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** A test on a fresh page, which must make no request and raise no error. */
function onPage(name, options, play) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const [page, faults] = [await context.newPage(), []];
    page.on("request", (it) => it.url().startsWith(PAGE) || faults.push(it.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    await page.goto(PAGE);
    await page.waitForSelector("#quiz .question:not(:empty)");
    await play(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

async function reload(page) {
  await page.reload();
  await page.waitForSelector("#bugs .rating:not(:empty)", { state: "attached" });
}

/** Bugs then get away only when a test lets them, however busy the machine is. */
async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await reload(page);
  await page.clock.pauseAt(3_600_000);
}

async function nextBug(page) {
  do await page.clock.runFor(100);
  while (!(await page.locator("#floor .lit").count()));
}

async function solution(page) {
  const [left, sign, right] = (await page.textContent("#quiz .question")).split(" ");
  const [a, b] = [Number(left), Number(right)];
  return `${{ "+": a + b, "−": a - b, "×": a * b, "÷": a / b }[sign]}`;
}

async function type(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

const meter = (page, panel) =>
  Promise.all([".rating", ".success", ".count"].map((it) => page.textContent(`${panel} ${it}`)));

async function choose(page, name, content) {
  await page.setInputFiles("#csv", { name, mimeType: "text/csv", buffer: Buffer.from(content) });
  return page.textContent(`#csv-status:has-text("${name}")`);
}

onPage("the sums follow the player, and survive a reload", {}, async (page) => {
  const [before] = await meter(page, "#quiz");
  await type(page, "<b>x");
  assert.match(await page.textContent("#quiz .verdict"), /“<b>x” is not a whole number/);
  await page.fill("#quiz input", "");
  for (let answer = 0; answer < 8; answer++) await type(page, await solution(page));
  assert.ok(Number((await meter(page, "#quiz"))[0]) > Number(before) + 200);
  await type(page, "99999");
  await page.click("#quiz .skip");
  await page.fill("#target", "85");

  const [shown, question] = [await meter(page, "#quiz"), await page.textContent("#quiz .question")];
  assert.deepEqual(shown.slice(1), ["80%", "of the last 10; target 85%"]);
  await reload(page);
  assert.deepEqual(await meter(page, "#quiz"), shown);
  assert.equal(await page.textContent("#quiz .question"), question);
});

onPage("both games work by touch, and every tab fits a phone", PHONE, async (page) => {
  for (const digit of await solution(page)) await page.tap(`#quiz .keypad [value="${digit}"]`);
  await page.tap("#quiz [type=submit]");
  assert.match(await page.textContent("#quiz .verdict"), /Right/);
  await stopClock(page);
  await page.tap("#tab-bugs");
  await page.tap("#bug-start");
  await page.tap("#floor .lit");
  await nextBug(page);
  assert.match(await page.textContent("#bug-status"), /^1 of 1/);
  for (const tab of ["quiz", "bugs", "class", "bank"]) {
    await page.tap(`#tab-${tab}`);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= PHONE.viewport.width, `${tab} is ${width} wide`);
  }
});

onPage("Bug-Smasher speeds up after hits by keyboard, and survives a reload", {}, async (page) => {
  const speed = async () => parseFloat((await page.textContent("#bug-status")).split("·")[1]);
  await stopClock(page);
  await page.click("#tab-bugs");
  const [before] = await meter(page, "#bugs");
  await page.keyboard.press("Enter");
  const first = await speed();
  for (let hits = 1; hits <= 3; hits++) {
    await page.keyboard.press(await page.textContent("#floor .lit"));
    await nextBug(page);
  }
  assert.ok((await speed()) > first);
  assert.ok(Number((await meter(page, "#bugs"))[0]) > Number(before));
  await page.clock.runFor(60_000);
  assert.match(await page.textContent("#bug-status"), /You smashed 3 of/);
  const shown = await meter(page, "#bugs");
  await reload(page);
  assert.deepEqual(await meter(page, "#bugs"), shown);
});

onPage("a class plays under each selector that can aim at the target", {}, async (page) => {
  await page.click("#tab-class");
  assert.equal(await page.locator("#classes svg").count(), 4);
  await page.fill("#target", "55");
  assert.match(await page.textContent("#classes .bands"), /only at 70%/);
  const success = parseFloat(await page.textContent("#classes .default .hint"));
  assert.ok(Math.abs(success - 55) < 6, `${success}`);
});

onPage("a bank is played as text, and a bad one is explained", {}, async (page) => {
  await page.click("#tab-bank");
  const question = "<img src=x onerror=alert(1)>; Curaçao?";
  const excel = `\ufeffMy quiz\r\n\r\n Item ;Answer;Rating\r\n"${question}";’t Punda;1200,5\r\n;;\r\n`;
  assert.match(await choose(page, "good.csv", excel), /Columns used: item, answer, rating/);
  for (const [at, [content, cause]] of [
    ["", /no row names a column `item`/],
    ["item,level\n", /no rows/],
    ["item,rating\na,1\nb,5\n", /call the column `level`/],
    ["item,answer\na,1\nb\n", /row 3, column `answer` is empty/],
    ["item,level\na,1\nTotal,1\n", /row 3 looks like a total/],
    ["item,level\na,1\nb,hard\n", /row 3, column `level`: "hard" is not a number/],
    ['item,rating\na,"1,500"\n', /could be thousands/],
    ["item,level\na,b,1\n", /row 2 has more cells/],
    ['item\n"a\nb\n', /row 2 has a misplaced or unclosed quote/],
    ["item,rating\na,99999999\n", /rating/],
    [Buffer.from("item\nCuraçao\n", "latin1"), /not UTF-8/],
  ].entries()) {
    const message = await choose(page, `bad-${at}.csv`, content);
    assert.match(message, /was not loaded/);
    assert.match(message, cause);
  }
  await reload(page);
  assert.equal(await page.textContent("#own-quiz .question"), question);
  await type(page, " 'T  punda");
  assert.match(await page.textContent("#own-quiz .verdict"), /Right/);
  assert.equal(await page.locator("img").count(), 0);
  // Playwright answers no to the question.
  assert.match(await choose(page, "other.csv", "item\na\n"), /kept the old bank/);
});

onPage("a damaged save is explained, and kept until it is discarded", {}, async (page) => {
  const stored = () => page.evaluate((key) => localStorage.getItem(key), KEY);
  await type(page, await solution(page));
  const sound = await stored();
  for (const damaged of [
    sound.slice(0, 5000),
    "null",
    sound.replace('"format":1', '"format":2'),
    sound.replace('"won":true', '"won":"<b>"'),
    sound.replace("roster", "rooster"),
  ]) {
    await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, damaged]);
    await reload(page);
    assert.match(await page.innerText("#notice"), /saved progress cannot be read \(.+\)/);
    await type(page, await solution(page));
    assert.equal(await stored(), damaged);
  }
  await page.click("#discard");
  await reload(page);
  assert.ok(await page.isHidden("#notice"));
  assert.match(await page.textContent("#quiz .count"), /one try/);
});
