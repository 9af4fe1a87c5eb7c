// The page on a phone, and to a screen reader.
import assert from "node:assert/strict";

import { choose, nextBug, onPage, PHONE, solution, stopClock } from "./browser.js";

async function assertInView(page, panel, parts) {
  for (const part of parts) {
    const { y, height } = await page.locator(`${panel} ${part}`).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${panel} ${part} is at ${y}`);
  }
}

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
  for (const tab of ["quiz", "bugs", "levels", "class", "bank"]) {
    await page.tap(`#tab-${tab}`);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= PHONE.viewport.width, `${tab} is ${width} wide`);
  }
});

onPage("a phone shows the rating and the new question after an answer", PHONE, async (page) => {
  const parts = [".rating", ".success", ".question", ".feedback"];
  await page.tap('#quiz .keypad [value="1"]');
  await page.tap("#quiz [type=submit]");
  await assertInView(page, "#quiz", parts);
  await page.$eval("#quiz .skip", (skip) => skip.scrollIntoView());
  await page.tap("#quiz .skip");
  await assertInView(page, "#quiz", parts);

  await page.tap("#tab-bank");
  await choose(page, "mine.csv", "item,answer\nHow many legs has a spider?,8\nAnd an ant?,6\n");
  await assertInView(page, "#own-quiz", parts);
  await page.tap("#own-quiz .skip");
  await assertInView(page, "#own-quiz", parts);

  await page.tap("#tab-bugs");
  await page.tap("#bug-start");
  await assertInView(page, "#bugs", [".rating", "#floor"]);
  await page.tap("#tab-levels");
  await page.tap("#level-start");
  await assertInView(page, "#levels", [".rating", "#board", "#level-start"]);
});

onPage("the sliders have names, and say what their values mean", {}, async (page) => {
  await page.click("#tab-class");
  for (const [name, value, words] of [
    ["Target", "85", "85% success"],
    ["The class against the guess", "-200", "200 rating points weaker"],
  ]) {
    const slider = page.getByRole("slider", { name, exact: true });
    await slider.fill(value);
    assert.equal(await slider.getAttribute("aria-valuetext"), words);
  }
});
