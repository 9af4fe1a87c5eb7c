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

onPage(
  "the verdict ranks the runs by how near the class stayed to the target",
  {},
  async (page) => {
    await page.click("#tab-class");
    await page.locator("#target").dispatchEvent("input");
    const coach = Coach.load((await saved(page)).sums.coach);
    const ratings = coach.items().map((item) => item.rating);
    const rating = ratings.reduce((sum, one) => sum + one) / ratings.length;
    const mean = (values) => values.reduce((sum, one) => sum + one) / values.length;

    for (let seed = 1; seed <= 6; seed++) {
      const offset = seed % 2 ? 450 : 0;
      await page.fill("#offset", `${offset}`);
      const verdict = await page.textContent("#class-verdict");
      const runs = Object.keys(NAMES).map((selector) => {
        const { chances, success } = coach.simulate({ selector, rating, offset, seed });
        const misses = chances[0].map((_, at) => mean(chances.map((child) => child[at])) - 0.7);
        return { selector, success, distance: (100 * mean(misses.map(Math.abs))).toFixed(1) };
      });
      const least = Math.min(...runs.map((run) => Number(run.distance)));
      for (const { selector, success, distance } of runs) {
        const [isBest, panel] = [Number(distance) === least, `#classes .${selector}`];
        assert.ok((await page.textContent(`${panel} .miss`)).startsWith(`${distance} points`));
        const isTooEasy = (await page.textContent(`${panel} .figures`)).includes("too easy");
        assert.equal(isTooEasy, success > 0.73);
        assert.equal(await page.isVisible(`${panel} .badge`), isBest);
        assert.equal(verdict.split("stayed nearest")[0].includes(NAMES[selector]), isBest, verdict);
        // Glicko has the most right answers in a class that it underrates, and must not look best for it.
        if (selector === "glicko" && offset) assert.ok(isTooEasy && !isBest);
      }
      await page.click("#class-again");
    }
  },
);
