import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["client/test/*.test.mjs"],
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
