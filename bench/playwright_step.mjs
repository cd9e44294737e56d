// Playwright's side of bench/web_step: a click and a snapshot.

import {createRequire} from 'node:module';

const [folder, executablePath, url] = process.argv.slice(2);
const {chromium} = createRequire(import.meta.url)(folder);
const browser = await chromium.launch({executablePath});
const page = await browser.newPage(
    {viewport: {width: 412, height: 915}, deviceScaleFactor: 2, isMobile: true, hasTouch: true});
await page.goto(url);
const times = [];
for (let i = 0; i < 41; i++) {
  const start = performance.now();
  await page.getByText('More').click();
  await page.locator('body').ariaSnapshot();
  times.push(performance.now() - start);
}
if (await page.locator('#count').textContent() !== '41') throw new Error('A click was lost.');
console.log(`Playwright: median ${times.sort((a, b) => a - b)[20].toFixed(1)} ms`);
await browser.close();
