// Playing Bug-Smasher.
import assert from "node:assert/strict";

import { meter, nextBug, onPage, reload, stopClock } from "./browser.js";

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
