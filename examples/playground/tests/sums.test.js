// Playing the sums.
import assert from "node:assert/strict";

import { meter, onPage, reload, solution, stopClock, type } from "./browser.js";

/** The milliseconds that a player takes who is not rushing. */
const PONDERING = 6000;

/** Stopping the clock moves it on by an hour, so the question's time is started afresh. */
async function sitDown(page) {
  await stopClock(page);
  await page.click("#tab-quiz");
}

async function ponderAndType(page, text) {
  await page.clock.runFor(PONDERING);
  await type(page, text);
}

onPage("the sums follow the player, and survive a reload", {}, async (page) => {
  await sitDown(page);
  const [before] = await meter(page, "#quiz");
  await type(page, "<b>x");
  assert.match(await page.textContent("#quiz .nudge"), /“<b>x” is not a whole number/);
  await page.fill("#quiz input", "");
  for (let answer = 0; answer < 8; answer++) await ponderAndType(page, await solution(page));
  assert.ok(Number((await meter(page, "#quiz"))[0]) > Number(before) + 200);
  await ponderAndType(page, "99999");
  await page.clock.runFor(PONDERING);
  await page.click("#quiz .skip");
  await page.fill("#target", "85");

  const [shown, question] = [await meter(page, "#quiz"), await page.textContent("#quiz .question")];
  assert.deepEqual(shown.slice(1), ["80%", "of the last 10; target 85%"]);
  await reload(page);
  assert.deepEqual(await meter(page, "#quiz"), shown);
  assert.equal(await page.textContent("#quiz .question"), question);
});

onPage("a second Check or Enter leaves the verdict alone", {}, async (page) => {
  const feedback = () => page.locator("#quiz .feedback p").allTextContents();
  await page.keyboard.type(await solution(page));
  await page.dblclick("#quiz [type=submit]");
  assert.deepEqual(await feedback(), ["Right!", ""]);
  await page.keyboard.press("Enter");
  assert.deepEqual(await feedback(), ["Right!", "Type an answer, or skip this one."]);
  await page.keyboard.type("1");
  assert.deepEqual(await feedback(), ["Right!", ""]);
  assert.match(await page.textContent("#quiz .count"), /one try/);

  await page.dblclick("#quiz .skip");
  assert.match(await page.textContent("#quiz .count"), /last 2/);
});

onPage("typed digits stay with their own sum, and with no other", {}, async (page) => {
  const first = await page.textContent("#quiz .question");
  await page.keyboard.type("12");
  await page.click("#tab-bugs");
  await page.click("#tab-quiz");
  assert.equal(await page.inputValue("#quiz input"), "12");
  for (let move = 0; (await page.textContent("#quiz .question")) === first; move++) {
    await page.fill("#target", move % 2 ? "50" : "90");
  }
  assert.equal(await page.inputValue("#quiz input"), "");
});

onPage("the keypad edits at the caret, and replaces a selection", {}, async (page) => {
  for (const [selection, keys, expected] of [
    [[0, 4], "98", "98"],
    [[1, 3], "98", "1984"],
    [[2, 2], "98", "129834"],
    [[1, 3], "⌫", "14"],
    [[2, 2], "⌫9", "1934"],
    [[0, 0], "⌫", "1234"],
  ]) {
    await page.fill("#quiz input", "1234");
    await page.$eval("#quiz input", (input, ends) => input.setSelectionRange(...ends), selection);
    for (const key of keys) await page.click(`#quiz .keypad [value="${key}"]`);
    assert.equal(await page.inputValue("#quiz input"), expected);
  }
});

onPage("an answer moves the figures unless it is said not to count", {}, async (page) => {
  await sitDown(page);
  for (let answer = 0; answer < 8; answer++) await ponderAndType(page, await solution(page));
  let uncounted = 0;
  for (let answer = 0; answer < 10; answer++) {
    const before = await meter(page, "#quiz");
    await page.clock.runFor(300);
    await type(page, "99999");
    const isRushed = /doesn't count/.test(await page.textContent("#quiz .verdict"));
    if (isRushed) assert.deepEqual(await meter(page, "#quiz"), before);
    else assert.notEqual((await meter(page, "#quiz"))[1], before[1]);
    uncounted += isRushed;
  }
  assert.ok(uncounted > 0);
  await reload(page);
  assert.match(await page.textContent("#quiz .count"), new RegExp(`last ${18 - uncounted};`));
});
