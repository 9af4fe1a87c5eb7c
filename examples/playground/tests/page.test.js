import assert from "node:assert/strict";

import { Coach } from "playfit";

import {
  choose,
  KEY,
  meter,
  nextBug,
  onPage,
  PHONE,
  reload,
  saved,
  solution,
  stopClock,
  type,
} from "./browser.js";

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
    ["item,level\na,1400\nb,1600\n", /call the column `rating`/],
    ["item,answer\na,1\nb\n", /row 3, column `answer` is empty/],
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

onPage("a bank as people save it is read as the clean one", {}, async (page) => {
  await page.click("#tab-bank");
  let files = 0;
  async function read(csv) {
    const message = await choose(page, `bank-${files++}.csv`, csv);
    assert.match(message, /^Playing/, csv);
    const { cards, player } = (await saved(page)).own;
    const items = Coach.load(player.coach).items();
    const rows = items.map((it, at) => [
      cards[at].question,
      Math.round(2 * it.rating) / 2,
      ...it.domains,
    ]);
    return { message, rows };
  }
  const expected = [
    ["café au lait", 1100.5, "crème brûlée"],
    ["b", 1500, "crème brûlée"],
  ];
  const body = (first, second = "1500") =>
    `café au lait;${first};crème brûlée\nb;${second};crème brûlée\n`;
  const header = "item;rating;domain\n";
  const clean = header + body("1100.5");
  for (const csv of [
    clean,
    clean.normalize("NFD").replace(" ", "\u00a0"),
    clean.replace("crème brûlée", "CRÈME\u00a0Brûlée".normalize("NFD")),
    ...["1,100.5", "1.100,5", "1 100,5", "1\u202f100,5", "1'100.5"].map((it) => header + body(it)),
    header + body("1,100.5", "1,500"),
    header + body("1100,5", "1.500"),
    `Item\n${clean}`,
    `Item;;\n;;\n${clean}`,
    `Item\n\n${clean.replaceAll(";", ",")}`,
    "item,rating,domain,deviation,level\ncafé au lait,1100.5,crème brûlée,NaN,n/a\nb,1500,crème brûlée,nan,\n",
  ]) {
    assert.deepEqual((await read(csv)).rows, expected, csv);
  }
  for (const total of ["Total;2600.5;", "GRAND TOTAL:;;\n;;", ";;Total"]) {
    const { message, rows } = await read(clean + total);
    assert.deepEqual(rows, expected, total);
    assert.match(message, /Left out as a total: row 4/);
  }
  for (const [csv, questions] of [
    ["item,answer\nhalf,halb\ntotal,gesamt\n", ["half", "total"]],
    ["item,answer\n1 + 1,2\nTotal,\n2 + 2,4\nTotal,6\n", ["1 + 1", "2 + 2"]],
    ["item\ntotal\nitem\nNaN\n", ["total", "item", "NaN"]],
    ["Item\n\nitem\ncat\n", ["cat"]],
    ["Item\nitem,notes\ncat,furry\n", ["cat"]],
  ]) {
    assert.deepEqual(
      (await read(csv)).rows.map(([question]) => question),
      questions,
    );
  }
});
