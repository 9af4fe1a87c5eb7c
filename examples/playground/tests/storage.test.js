// Several tabs, and storage that runs out.
import assert from "node:assert/strict";

import { Coach } from "playfit";

import {
  choose,
  KEY,
  meter,
  nextBug,
  onPage,
  reload,
  saved,
  solution,
  stopClock,
  type,
} from "./browser.js";

const BANK = "item,level\na,1\nb,2\nc,3\n";

const answer = async (page) => type(page, await solution(page));

/** The answers that each game's coach has counted, once this tab is reloaded and has saved. */
async function counted(page) {
  await reload(page);
  await page.locator("#target").dispatchEvent("input");
  const { sums, bugs, own } = await saved(page);
  const count = (player) => Coach.load(player.coach).learner("visitor").report().answers;
  return [sums, bugs, own?.player].map((player) => player && count(player));
}

/** Skips so many sums, as fast as the page can. */
const race = (page, count) =>
  page.evaluate(async (count) => {
    for (let skip = 0; skip < count; skip++) {
      document.querySelector("#quiz .skip").click();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }, count);

onPage("two tabs share answers, a bank, bugs and the target", {}, async (first, openTab) => {
  await stopClock(first);
  const second = await openTab();
  const question = await second.textContent("#quiz .question");
  await second.keyboard.type(await solution(second));
  for (let sums = 0; sums < 3; sums++) await answer(first);
  await second.waitForSelector('#quiz .count:has-text("last 3")');
  assert.equal(await second.textContent("#quiz .question"), question);
  await second.keyboard.press("Enter");
  assert.match(await second.textContent("#quiz .verdict"), /Right/);

  await first.click("#tab-bugs");
  await first.click("#bug-start");
  await second.click("#tab-bank");
  await choose(second, "mine.csv", BANK);
  for (let round = 0; round < 2; round++) {
    await first.keyboard.press(await first.textContent("#floor .lit"));
    await second.click("#own-quiz .known");
    await second.fill("#target", `${80 + 5 * round}`);
    await nextBug(first);
  }
  assert.match(await first.textContent("#bug-status"), /^2 of 2/);
  await first.click("#tab-bank");
  await first.click("#own-quiz .unknown");
  await second.waitForSelector('#own-quiz .count:has-text("last 3; target 85%")');

  const shown = await meter(first, "#own-quiz");
  for (const page of [second, first]) {
    assert.deepEqual(await counted(page), [4, 2, 3]);
    assert.deepEqual(await meter(page, "#own-quiz"), shown);
    assert.ok(await page.isHidden("#notice"));
  }
});

onPage("tabs that answer at the same moment lose nothing", {}, async (first, openTab) => {
  const tabs = [first, await openTab(), await openTab()];
  await Promise.all(tabs.map((page) => race(page, 40)));
  await Promise.all(tabs.map((page) => page.close()));
  assert.equal((await counted(await openTab()))[0], 120);
});

onPage("an overwritten snapshot loses nothing, and the journal is bounded", {}, async (page) => {
  await race(page, 510);
  const stale = JSON.stringify(await saved(page));
  await race(page, 3);
  await page.click("#tab-bank");
  await choose(page, "mine.csv", BANK);
  await page.click("#own-quiz .known");
  await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, stale]);
  assert.deepEqual(await counted(page), [513, 0, 1]);
  assert.equal(await page.evaluate(() => localStorage.length), 501);
});

onPage(
  "another tab's bank is replaced or forgotten only on request",
  {},
  async (first, openTab) => {
    const second = await openTab();
    await answer(second);
    await choose(first, "first.csv", BANK);
    await second.click("#tab-bank");
    await second.waitForSelector('#csv-status:has-text("first.csv")');
    assert.match(await choose(second, "second.csv", BANK), /kept the old bank/);
    second.on("dialog", (dialog) => dialog.accept());
    assert.match(await choose(second, "third.csv", BANK), /^Playing/);
    await first.waitForSelector('#csv-status:has-text("third.csv")', { state: "attached" });

    await Promise.all([second.waitForEvent("load"), second.click("#restart")]);
    await first.waitForSelector('#quiz .count:has-text("no tries")');
    await answer(first);
    assert.deepEqual(await counted(first), [1, 0, undefined]);
  },
);

onPage("a bank too large for storage is refused, and saving goes on", {}, async (page) => {
  const bank = (length) =>
    `item\n${Array.from({ length: 2000 }, (_, at) => `${at}`.padEnd(length, "?")).join("\n")}`;
  await answer(page);
  await page.click("#tab-bank");
  await choose(page, "small.csv", BANK);
  await page.click("#own-quiz .known");
  page.on("dialog", (dialog) => dialog.accept());
  // The second would fit, but would leave no room to play.
  for (const length of [3000, 950]) {
    const message = await choose(page, `${length}.csv`, bank(length));
    assert.match(message, /not loaded: it is too large for this browser's storage/);
  }
  await page.click("#own-quiz .known");
  await page.click("#tab-quiz");
  await answer(page);
  assert.ok(await page.isHidden("#notice"));
  assert.deepEqual(await counted(page), [2, 0, 2]);
  for (const name of ["one.csv", "two.csv", "three.csv"])
    assert.match(await choose(page, name, bank(200)), /2000 items/);
  assert.ok(await page.isHidden("#notice"));
});

onPage("answers given while storage is full are saved once there is room", {}, async (page) => {
  await answer(page);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, " ".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await answer(page);
  assert.match(await page.innerText("#notice"), /storage is full/);
  await page.evaluate(() => localStorage.removeItem(`filler ${1 << 22}`));
  await answer(page);
  assert.ok(await page.isHidden("#notice"));
  assert.equal((await counted(page))[0], 3);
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

onPage("a save from before the journal opens whole", {}, async (page) => {
  await answer(page);
  await choose(page, "mine.csv", BANK);
  const old = await saved(page);
  delete old.includes;
  delete old.own.id;
  await page.evaluate(
    ([key, text]) => {
      localStorage.clear();
      localStorage.setItem(key, text);
    },
    [KEY, JSON.stringify(old)],
  );
  await reload(page);
  await page.click("#tab-bank");
  await page.click("#own-quiz .known");
  assert.deepEqual(await counted(page), [1, 0, 1]);
});
