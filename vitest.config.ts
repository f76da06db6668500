import { defineConfig } from 'vitest/config';

/** `npm test` runs the first project. The others need servers or a browser, and have scripts of their own. */
export default defineConfig({
  test: {
    globalSetup: 'tests/support/build.ts',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'core', include: ['tests/**/*.test.ts'], exclude: ['tests/{services,browser,slow}/**'] },
      },
      ...['services', 'browser', 'slow'].map((name) => ({
        extends: true as const,
        test: { name, include: [`tests/${name}/**/*.test.ts`], testTimeout: 600_000, hookTimeout: 600_000 },
      })),
    ],
  },
});
