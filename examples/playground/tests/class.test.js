// The simulated class, against the same runs made with the package.
import assert from "node:assert/strict";

import { Coach } from "playfit";

import { onPage, saved } from "./browser.js";

const NAMES = {
  default: "playfit",
  bands: "the band rule",
  glicko: "Glicko",
  staircase: "the staircase",
};

onPage("a class plays under each selector that can aim at the target", {}, async (page) => {
  await page.click("#tab-class");
  assert.equal(await page.locator("#classes svg").count(), 4);
  assert.equal(new Set(await page.locator("#classes .explanation").allTextContents()).size, 4);
  await page.fill("#target", "55");
  assert.match(await page.textContent("#classes .bands"), /only at 70%/);
  assert.match(await page.textContent("#class-verdict"), /target of 55%/);
  assert.doesNotMatch(await page.textContent("#class-verdict"), /band rule/);
  const success = parseFloat(await page.textContent("#classes .default .figures"));
  assert.ok(Math.abs(success - 55) < 6, `${success}`);
});

onPage("every kind of line in a chart is in its legend", {}, async (page) => {
  const styles = (selector) =>
    page.$$eval(selector, (all) => [...new Set(all.map((it) => it.classList[0]))].sort());
  await page.click("#tab-class");
  for (const chart of ["#class", "#quiz .rating-history", "#quiz .success-history"]) {
    const drawn = await styles(`${chart} svg > :not(text, .grid)`);
    assert.ok(drawn.length > 1);
    assert.deepEqual(await styles(`${chart} .legend li`), drawn);
  }
});

onPage("the verdict follows the runs, whether or not playfit is best", {}, async (page) => {
  await page.click("#tab-class");
  await page.locator("#target").dispatchEvent("input");
  const coach = Coach.load((await saved(page)).sums.coach);
  const ratings = coach.items().map((item) => item.rating);
  const rating = ratings.reduce((sum, one) => sum + one) / ratings.length;
  const seen = new Set();

  for (let seed = 1; seed <= 12; seed++) {
    const offset = seed % 2 ? 450 : 0;
    await page.fill("#offset", `${offset}`);
    const verdict = await page.textContent("#class-verdict");
    const runs = Object.keys(NAMES).map((selector) => {
      const miss = 100 * (coach.simulate({ selector, rating, offset, seed }).success - 0.7);
      return { selector, miss, distance: Math.abs(miss).toFixed(1) };
    });
    const least = Math.min(...runs.map((run) => Number(run.distance)));
    for (const { selector, miss, distance } of runs) {
      const isBest = Number(distance) === least;
      const shown = await page.textContent(`#classes .${selector} .miss`);
      const side = miss > 0 ? "above" : "below";
      assert.ok(
        shown.startsWith(Number(distance) ? `${distance} points ${side}` : "On the"),
        shown,
      );
      assert.equal(shown.endsWith("too easy"), miss > 3.05, shown);
      assert.equal(await page.isVisible(`#classes .${selector} .badge`), isBest);
      assert.equal(verdict.split("came nearest")[0].includes(NAMES[selector]), isBest, verdict);
      if (selector === "default") {
        assert.equal(verdict.includes(`playfit did not: it was ${distance} off`), !isBest, verdict);
        seen.add(isBest ? "playfit is best" : "another is best");
      }
      if (miss > 5) seen.add("one is too easy");
    }
    await page.click("#class-again");
  }
  assert.deepEqual([...seen].sort(), ["another is best", "one is too easy", "playfit is best"]);
});
