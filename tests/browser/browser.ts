import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { commandLine } from '../support/workspace.ts';
import { startWeb } from '../web/serving.ts';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let browser: Browser;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error('Run these with "npm run test:browser", which finds Chromium.');
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});
afterAll(() => browser?.close());

/** A new browser that has followed the link which `harness-ops web` printed. */
export async function signIn(
  workspace: Pick<ReturnType<typeof commandLine>, 'start'>,
  options: BrowserContextOptions = {},
) {
  const { link } = await startWeb(workspace);
  const context = await browser.newContext({ baseURL: link.origin, ...options });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const complaints: string[] = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(link.href);
  return { page, link, complaints };
}

/** Waits while the page reloads itself. */
export function untilState(page: Page, state: string): Promise<void> {
  return page.locator('.lead .badge', { hasText: new RegExp(`^${state}$`) }).waitFor();
}

export async function expectToFit(page: Page): Promise<void> {
  const width = await page.evaluate('document.documentElement.scrollWidth');
  expect([page.url(), width]).toEqual([page.url(), page.viewportSize()?.width]);
}
