// Playing generated levels, and what the coach learns about their features.
import assert from "node:assert/strict";

import { Coach } from "playfit";

import { KEY, meter, onPage, PHONE, reload, saved, solution, stopClock, type } from "./browser.js";

/** Gives the page the same random numbers at every run, since what a coach learns depends on luck. */
async function fixLuck(page) {
  await page.addInitScript(() => {
    let state = 1;
    Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    crypto.getRandomValues = (bytes) => {
      bytes.set(bytes.map(() => 256 * Math.random()));
      return bytes;
    };
  });
}

async function open(page) {
  await stopClock(page);
  await page.click("#tab-levels");
}

/** Starts a level, and watches until its pattern is hidden. Says of each tile whether it was lit. */
async function watch(page) {
  await page.click("#level-start");
  await page.clock.runFor(700);
  const lit = await page.$$eval("#board button", (all) => all.map((it) => it.matches(".lit")));
  await page.clock.runFor(2000);
  return lit;
}

/** Presses the whole pattern, or else one tile that is not in it. */
async function recall(page, lit, wins) {
  const presses = wins ? [...lit.keys()].filter((at) => lit[at]) : [lit.indexOf(false)];
  await page.$$eval(
    "#board button",
    (all, presses) => presses.forEach((at) => all[at].click()),
    presses,
  );
}

const play = async (page, wins) => recall(page, await watch(page), wins);

async function simulate(page) {
  await page.dblclick("#simulate");
  await page.clock.runFor(5000);
}

const sentences = (page) => page.locator("#effects p").allTextContents();

onPage("a level is won by its whole pattern, and lost by one wrong tile", PHONE, async (page) => {
  const tile = (at) => page.locator("#board button").nth(at);
  await open(page);
  const lit = await watch(page);
  const pattern = [...lit.keys()].filter((at) => lit[at]);
  assert.equal(pattern.length, parseInt(await page.textContent("#level-facts")));
  assert.equal(await page.locator("#board .lit").count(), 0);
  // A tile that is pressed twice is no mistake.
  for (const at of [pattern[0], ...pattern]) await tile(at).tap();
  assert.equal(await page.textContent("#level-status"), "All found!");

  const next = await watch(page);
  await tile(next.indexOf(false)).tap();
  assert.equal(await page.locator("#board .missed").count(), next.filter(Boolean).length);
  assert.deepEqual((await meter(page, "#levels")).slice(1), ["50%", "of the last 2; target 70%"]);
});

onPage("keys play a level, and neither an early press nor a stop counts", {}, async (page) => {
  await open(page);
  await page.keyboard.press("Enter");
  await page.clock.runFor(700);
  await page.click("#board button:not(.lit)");
  await page.fill("#target", "60");
  await page.clock.runFor(3000);
  assert.match(await page.textContent("#level-status"), /does not count/);
  assert.match(await page.textContent("#levels .count"), /no tries/);

  const lit = await watch(page);
  for (let at = 0; at <= lit.lastIndexOf(true); at++) {
    if (at) await page.keyboard.press("ArrowRight");
    if (lit[at]) await page.keyboard.press("Enter");
  }
  assert.equal(await page.textContent("#level-status"), "All found!");
});

onPage("the coach finds out what is hard for the visitor", {}, async (page) => {
  await fixLuck(page);
  await open(page);
  assert.deepEqual(new Set(await sentences(page)), new Set(["Nothing is known yet."]));
  // Only the size of the grid troubles this player, which is not so for the simulated ones.
  for (let level = 0; level < 50; level++) {
    const lit = await watch(page);
    await recall(page, lit, lit.length <= 25);
  }
  const [tiles, side] = await sentences(page);
  assert.match(side, /rows makes a level \d+ points harder/);
  assert.match(tiles, /no clear effect/);
  assert.ok(await page.isHidden("#truth-key"));
});

onPage("simulated players show three effects, and none for the lucky number", {}, async (page) => {
  await fixLuck(page);
  await open(page);
  await simulate(page);
  assert.match(await page.textContent("#effects-source"), /: 0 by you, 500 by simulated/);
  assert.match(await page.textContent("#levels .count"), /no tries/);
  const shown = await sentences(page);
  assert.deepEqual(
    shown
      .map((it) => /points (harder|easier) \(|no clear effect/.exec(it))
      .map((it) => it[1] ?? it[0]),
    ["harder", "harder", "easier", "no clear effect"],
  );

  const features = Coach.load((await saved(page)).levels.coach).features();
  const { points, step, range } = features.find(({ name }) => name === "tiles");
  assert.match(
    shown[0],
    new RegExp(` ${Math.round((points * (range[1] - range[0])) / step)} points`),
  );
  for (const [name, sides] of Object.entries({
    tiles: [1, 1],
    seconds: [-1, -1],
    lucky: [-1, 1],
  })) {
    const box = (part) => page.locator(`#effect-${name} ${part}`).boundingBox();
    const [track, { x, width }] = [await box(".track"), await box(".whisker")];
    const fromZero = [x, x + width].map((end) => Math.sign(end - track.x - track.width / 2));
    assert.deepEqual(fromZero, sides, name);
  }
  await reload(page);
  assert.deepEqual(await sentences(page), shown);
});

onPage("two tabs and an overwritten snapshot lose no level", {}, async (first, openTab) => {
  await open(first);
  await play(first, true);
  const stale = JSON.stringify(await saved(first));
  const second = await openTab();
  await second.click("#tab-levels");

  const lit = await watch(first);
  await play(second, false);
  await simulate(second);
  await first.waitForSelector('#effects-source:has-text("2 by you, 500")');
  await recall(first, lit, true);
  await second.waitForSelector('#levels .count:has-text("last 3")');
  await first.close();

  await second.evaluate((entry) => localStorage.setItem(...entry), [KEY, stale]);
  await reload(second);
  assert.match(await second.textContent("#effects-source"), /3 by you, 500/);
  assert.equal(await second.textContent("#levels .success"), "67%");
});

onPage("a save from before this game opens whole", {}, async (page) => {
  await type(page, await solution(page));
  await page.fill("#target", "85");
  const old = await saved(page);
  delete old.levels;
  await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, JSON.stringify(old)]);
  await open(page);
  await play(page, true);
  await reload(page);
  assert.ok(await page.isHidden("#notice"));
  for (const panel of ["#quiz", "#levels"]) {
    assert.equal(await page.textContent(`${panel} .count`), "of one try; target 85%");
  }
});
