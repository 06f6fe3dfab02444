// `npm start` in the checkout, which `npm test` has built already.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { cli, userEnv } from "../support/cli.mjs";
import { root } from "../support/data.mjs";

for (const signal of ["SIGTERM", "SIGINT"]) {
  test(`it serves the viewer without building again, and ${signal} to npm alone ends the server`, async (t) => {
    const built = statSync(cli).mtimeMs;
    const options = { cwd: root, env: userEnv, stdio: ["ignore", "pipe", "ignore"], detached: true };
    const npm = spawn("npm", ["start", "--silent", "--", "--port", "0", "--no-open"], options);
    const exited = once(npm, "exit");
    // A server that was left behind is still in npm's process group.
    t.after(() => assert.throws(() => process.kill(-npm.pid, "SIGKILL"), { code: "ESRCH" }));

    const { value: url } = await createInterface({ input: npm.stdout })[Symbol.asyncIterator]().next();
    assert.match(await (await fetch(url)).text(), /<ki-view/);
    assert.equal(statSync(cli).mtimeMs, built);
    npm.kill(signal);
    await exited;
    await assert.rejects(fetch(url));
  });
}
