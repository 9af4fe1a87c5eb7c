// Which typed answers are right.
import assert from "node:assert/strict";

import { Coach } from "playfit";

import { choose, KEY, onPage, reload, saved, type } from "./browser.js";

/** Skips to the question `Q`, and says whether this answer to it is taken as right. */
async function isRight(page, typed) {
  while ((await page.textContent("#own-quiz .question")) !== "Q") {
    await page.click("#own-quiz .skip");
  }
  await page.fill("#own-quiz input", typed);
  await page.keyboard.press("Enter");
  assert.equal(await page.textContent("#own-quiz .nudge"), "", typed);
  return (await page.textContent("#own-quiz .verdict")).startsWith("Right!");
}

/** Each case is a bank, the right answers to its question `Q`, and some wrong ones. */
async function checkAll(page, cases) {
  page.on("dialog", (dialog) => dialog.accept());
  await page.click("#tab-bank");
  for (const [at, [csv, right, wrong]] of cases.entries()) {
    assert.match(await choose(page, `bank-${at}.csv`, csv), /^Playing/);
    for (const typed of [...right, ...wrong]) {
      assert.equal(await isRight(page, typed), right.includes(typed), `${typed} in ${csv}`);
    }
  }
}

const bankOf = (answer) => `item,answer\nQ,"${answer}"\n`;

onPage("a space counts only between two words or two numbers", {}, (page) =>
  checkAll(page, [
    [bankOf("5 cm"), ["5cm", "5  CM", "5.0 cm"], ["5 c m", "5", "50cm"]],
    [bankOf("x + 1"), ["x+1", "X +1"], ["x-1", "x1"]],
    [bankOf("2x−1"), ["2 x - 1"], ["2x+1"]],
    [bankOf("1 1/2"), ["1 1 / 2", "1½"], ["11/2"]],
    [bankOf("11/2"), ["11 / 2"], ["1 1/2", "1½"]],
    [bankOf("a part"), ["A  part"], ["apart"]],
    [bankOf("(1, 2)"), ["(1,2)"], ["(12)", "(1.2)"]],
    [bankOf("2³"), ["2^3"], ["23"]],
    [bankOf("4 m²"), ["4m2", "4 m^2"], ["4 m"]],
  ]),
);

onPage("numbers are read by the file's decimal mark", {}, (page) =>
  checkAll(page, [
    ["item;answer\nQ;3,142\n", ["3,142", "3.142", "3,1420"], ["3142", "3 142"]],
    ['item,answer\nQ,"3,142"\nR,"2,5 cm"\n', ["3,142"], ["3142"]],
    ["item\tanswer\trating\nQ\t3,142 m\t1200,5\n", ["3,142m"], ["3142 m"]],
    ["item;answer;rating\nQ;3142;1200,5\n", ["3.142", "3 142"], ["3,142"]],
    ["item;answer;rating\nQ;3,142;1200.5\n", ["3142", "3,142"], ["3.142"]],
    ["item;answer\nQ;3.142\n", ["3,142"], ["3142"]],
    [bankOf("3,142"), ["3142"], ["3.142"]],
    [bankOf("1000"), ["1,000", "1.000", "1 000"], ["1", "10,000"]],
    [bankOf("1"), ["1.0"], ["1,000"]],
    [bankOf("0.5"), [".5", "0,50"], ["5", "-0.5"]],
    [bankOf("12345678901234567"), [], ["12345678901234568"]],
  ]),
);

onPage("a sum takes a number with its thousands set apart", {}, async (page) => {
  await page.click("#quiz .skip");
  const save = await saved(page);
  const coach = Coach.load(save.sums.coach);
  coach.retire(coach.items().flatMap(({ id }) => (id === "40 x 25" ? [] : id)));
  save.sums.coach = coach.save();
  await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, JSON.stringify(save)]);
  await reload(page);
  for (const typed of ["1,000", "1 000", "1.000"]) {
    await type(page, typed);
    assert.match(await page.textContent("#quiz .verdict"), /^Right!/);
  }
  assert.match(await page.textContent("#quiz .count"), /last 4/);
});

onPage("the decimal mark is told and saved, and an older save shows its own", {}, async (page) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.click("#tab-bank");
  const message = await choose(page, "pi.csv", "item;answer\nQ;3,142\n");
  assert.match(message, /Decimal mark in answers: comma/);
  await reload(page);
  assert.equal(await isRight(page, "3142"), false);

  await choose(page, "old.csv", "item;answer\nQ;3,142\nR;2,5\n");
  const old = await saved(page);
  delete old.own.decimalMark;
  await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, JSON.stringify(old)]);
  await reload(page);
  assert.ok(await page.isHidden("#notice"));
  assert.equal(await isRight(page, "3142"), false);
  assert.equal(await isRight(page, "3,142"), true);
});
