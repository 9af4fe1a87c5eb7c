// Reading a visitor's own file.
import assert from "node:assert/strict";

import { Coach } from "playfit";

import { choose, onPage, reload, saved, type } from "./browser.js";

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

onPage("a file in another encoding loads once that is chosen", {}, async (page) => {
  async function loadAs(encoding) {
    await page.evaluate(() => document.querySelector("#csv-status").replaceChildren());
    await page.selectOption("#encoding", encoding);
    await page.click("#decode");
    return page.textContent("#csv-status:not(:empty)");
  }
  const question = () => page.textContent("#own-quiz .question");
  const utf16 = (text) => Buffer.from(text, "utf16le");
  await page.click("#tab-bank");
  for (const [at, [bytes, wrong, right, expected]] of [
    [Buffer.from("item\r\nCura\xe7ao \x80\r\n", "latin1"), "utf-16le", "windows-1252", "Curaçao €"],
    [utf16("\ufeffitem\tlevel\r\n東京\t1\r\n"), "windows-1252", "utf-16le", "東京"],
    [utf16("\ufeffitem\nZoë\n").swap16(), "utf-16le", "utf-16be", "Zoë"],
    // With no byte order mark and no accents, these two are valid UTF-8.
    [utf16("item\ncat\n"), "utf-16be", "utf-16le", "cat"],
    [utf16("item\ndog\n").swap16(), "windows-1252", "utf-16be", "dog"],
  ].entries()) {
    assert.match(await choose(page, `${at}.csv`, bytes), /not UTF-8 text.+choose another encoding/);
    assert.match(await loadAs(wrong), /was not loaded.+choose another encoding/);
    assert.match(await loadAs(right), new RegExp(`^Playing ${at}.csv`));
    assert.equal(await question(), expected);
  }

  await choose(page, "russian.csv", Buffer.from("item\n\xe4\xe0\n", "latin1"));
  await loadAs("windows-1252");
  assert.equal(await question(), "äà");
  await loadAs("windows-1251");
  assert.equal(await question(), "да");

  assert.doesNotMatch(await choose(page, "headless.csv", "a,b\n"), /encoding/);
  assert.ok(await page.isHidden("#encodings"));
});
