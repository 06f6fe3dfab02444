// What is open in the app is a list: opening adds to it, and each item has its own state and can be removed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { needsChromium } from "../support/browser.mjs";
import { root, sample, tempFile, tempFolder } from "../support/data.mjs";
import { faults, reply } from "../support/replay.mjs";
import { jsonl, newRun, sampleRows } from "../verify/records.mjs";
import {
  control,
  conv3dRoute,
  download,
  enter,
  go,
  idle,
  model,
  notices,
  outcome,
  paste,
  pickFiles,
  press,
  reload,
  report,
  sampleText,
  sha256,
  tamperedText,
  useChromium,
  words,
} from "./harness.mjs";

const runPage = join(root, "data/conv3d-groupnorm-full-page.txt");
const otherPage = join(root, "data/swinmlp-inductor.txt");
const alert = (page) => page.locator(".status [role=alert]").innerText();
const runs = async (page) => (await report(page)).counts.runs;

async function listed(page) {
  await go(page, "/open");
  return notices(page);
}

/** Runs in the page, and stores items whose ids sort after any real one. */
function storeNewer(count) {
  return new Promise((resolve) => {
    indexedDB.open("kiview").onsuccess = ({ target }) => {
      const transaction = target.result.transaction("files", "readwrite");
      for (let number = 0; number < count; number++) transaction.objectStore("files").put([], `files/z${number}`);
      transaction.oncomplete = () => resolve();
    };
  });
}

describe("the list of what is open", needsChromium, () => {
  const world = useChromium();
  const oneRun = (number) => tempFile(`run-${number}.jsonl`, jsonl([newRun(1000 + number)]));

  test("opening adds, only the default sample gives way, and load() still replaces", async (t) => {
    const page = await world.app(t);
    assert.equal((await pickFiles(page, runPage)).load.counts.runs, 1);
    assert.equal((await pickFiles(page, otherPage)).load.counts.runs, 2);
    assert.match((await model(page)).title, /Swin/i);
    await go(page, "/open");
    assert.equal((await press(page, "Open the sample of 20 runs")).load.counts.runs, 20);
    assert.equal((await pickFiles(page, oneRun(1))).load.counts.runs, 21);
    assert.equal((await listed(page)).length, 4);

    const text = readFileSync(runPage, "utf8");
    await page.locator("ki-view").evaluate((view, given) => view.load(new Blob([given])), text);
    assert.deepEqual([await runs(page), (await listed(page)).length], [1, 1]);
  });

  test("a file that ends early changes nothing until the reader takes what could be read", async (t) => {
    const page = await world.app(t, `?src=/sample.jsonl&expect=${sha256(sampleText)}`);
    await control(page, "/operations/").click();
    await control(page, "do:collect").click();
    const [before, search] = [await report(page), new URL(page.url()).search];
    const cut = gzipSync(sampleText).subarray(0, 2000);
    world.server.routes.set("/cut.jsonl.gz", reply(200, cut));

    assert.match((await pickFiles(page, tempFile("cut.jsonl.gz", cut))).error.message, /^cut\.jsonl\.gz: .*ends early/);
    assert.match((await enter(page, "do:open", `${world.server.url}/cut.jsonl.gz`)).error.message, /ends early/);
    assert.deepEqual([await report(page), new URL(page.url()).search], [before, search]);
    assert.match(await words(page), /Compare 1/);

    const { load } = await press(page, "Open what could be read");
    assert.ok(load.findings.some(({ code }) => code === "TRUNCATED"));
    const [whole, short] = await listed(page);
    assert.match(whole, /Pinned, and digests match · 20 runs/);
    assert.match(short, /cut\.jsonl\.gz: Ends early/);
    assert.match(await words(page), /Compare 1/);
  });

  test("of files picked together, those that cannot be opened are named and left out", async (t) => {
    const page = await world.app(t);
    const picked = [tempFile("empty", ""), runPage, tempFile("cut", sampleText.slice(0, 2000))];
    assert.equal((await pickFiles(page, picked)).load.counts.runs, 1);
    assert.match(await alert(page), /empty: .*cut: the file ends early/s);
    assert.equal((await listed(page)).length, 1);
  });

  test("each file has its own verdict, and can be removed and brought back", async (t) => {
    const page = await world.app(t);
    await pickFiles(page, [runPage, tempFile("bad.jsonl", tamperedText), tempFile("copy.jsonl", tamperedText)]);
    const states = (await listed(page)).map((text) => text.split(" · ")[0]);
    assert.deepEqual(states.slice(1), ["bad.jsonl: Checks failed", "copy.jsonl: Checks failed"]);
    assert.doesNotMatch(states[0], /failed/);
    await go(page, "/records");
    assert.match((await notices(page)).join(), /Checks failed in bad\.jsonl, copy\.jsonl/);

    await go(page, "/open");
    await press(page, "Remove", 2);
    assert.equal((await press(page, "Remove", 1)).load.verdict, "partial");
    assert.match(await words(page), /Removed: bad\.jsonl\./);
    assert.equal((await press(page, "Undo")).load.verdict, "failed");
    await reload(page);
    assert.equal((await listed(page)).length, 2);

    await press(page, "Remove", 1);
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    await page.getByText("Removed: conv3d").waitFor();
    assert.deepEqual([await report(page), await notices(page)], [null, []]);
    assert.equal((await press(page, "Undo")).load.counts.runs, 1);
  });

  test("a wrong pin is named on the page that it fails, and goes with what it was given for", async (t) => {
    const wrong = sha256("something else");
    const page = await world.app(t, "#/verify");
    await enter(page, "do:pin", wrong);
    await go(page, conv3dRoute);
    const [named] = await notices(page);
    assert.ok(named.includes(wrong.slice(7, 19)) && named.includes("given for sample.jsonl"), named);
    await reload(page);
    assert.equal((await pickFiles(page, sample)).load.verdict, "verified");
    assert.match(await words(page), /gave way, with the pin/);

    await go(page, "/verify");
    await enter(page, "do:pin", wrong);
    await pickFiles(page, runPage);
    const [first, second, pin] = await listed(page);
    assert.doesNotMatch(first + second, /failed/);
    assert.match(pin, /does not match.*given for sample\.jsonl\./);
    assert.equal((await press(page, "Remove")).load.verdict, "partial");
    assert.equal((await press(page, "Undo")).load.verdict, "failed");
    assert.equal((await press(page, "Remove the pin")).load.verdict, "verified");
  });

  test("a sha256sum line is a pin, typed or pasted, and leaves with the file that it matches", async (t) => {
    const line = `${sha256(sampleText).slice(7)}  my files/sample.jsonl\n`;
    const page = await world.app(t);
    await pickFiles(page, [sample, runPage]);
    assert.equal((await enter(page, "do:pin", line)).load.pinned, true);
    assert.equal((await press(page, "Remove the pin")).load.pinned, false);
    assert.equal((await paste(page, line)).load.pinned, true);
    assert.equal((await press(page, "Remove")).load.verdict, "partial");
    assert.equal((await notices(page)).length, 1);
  });

  test("a pin in an address that names no file waits for the file", async (t) => {
    const text = jsonl([...sampleRows().rows, newRun(1000)]);
    const page = await world.app(t, `?expect=${sha256(text)}`);
    assert.equal((await pickFiles(page, tempFile("meant", text))).load.pinned, true);
  });

  test("a saved page says which digest it can be pinned by, as its sender was told", async (t) => {
    const page = await world.app(t, `#${conv3dRoute}`);
    const saved = await download(page, control(page, "do:save?format=evidence-html"));
    const [digest] = /sha256:\w{64}/.exec(await page.getByText("can be pinned by").innerText());
    await page.goto(`${pathToFileURL(tempFile(saved.name, saved.bytes))}#/verify`);
    await idle(page);
    assert.match(await words(page), new RegExp(`can be pinned by (sha256:)?${digest.slice(7)}`));
    assert.equal((await enter(page, "do:pin", digest)).load.pinned, true);
    assert.equal((await pickFiles(page, otherPage)).load.counts.runs, 3);
  });

  test("nine files added one at a time are all there after a reload", async (t) => {
    const page = await world.app(t, "?src=/sample.jsonl");
    for (let number = 0; number < 9; number++) await pickFiles(page, oneRun(number));
    await reload(page);
    assert.equal(await runs(page), 29);
    assert.equal((await listed(page)).filter((text) => text.includes("stored in this browser")).length, 9);
  });

  test("room is made among old files, but never of those that a tab has open", async (t) => {
    const page = await world.app(t);
    await pickFiles(page, runPage);
    const closed = page.url();
    await page.goto(world.server.app);
    await idle(page);
    await pickFiles(page, otherPage);

    const busy = await page.context().newPage();
    await busy.goto(world.server.app);
    await idle(busy);
    await busy.evaluate(storeNewer, 64);
    await pickFiles(busy, sample);
    await reload(page);
    assert.equal(await runs(page), 1);
    await busy.goto(closed);
    await idle(busy);
    assert.match(await alert(busy), /does not have/);
  });

  test("the reader is told when the browser would not store a file, which stays open", async (t) => {
    const page = await world.app(t, "?src=/sample.jsonl");
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    assert.equal((await pickFiles(page, oneRun(1))).load.counts.runs, 21);
    assert.match(await alert(page), /Not stored\. run-1\.jsonl: this browser's storage is full/);
    assert.match((await listed(page))[1], /not stored/);
    await reload(page);
    assert.equal(await runs(page), 20);
    assert.match((await listed(page))[1], /^Not opened/);
  });

  test("one item's failure is a note beside the rest, and it can be tried again", async (t) => {
    const { routes, requests } = world.server;
    routes.set("/late.jsonl", faults.missing);
    const page = await world.app(t, "?src=/late.jsonl&src=/sample.jsonl#/records");
    assert.equal(await runs(page), 20);
    assert.match((await notices(page))[0], /^Not opened: \/late\.jsonl/);
    await pickFiles(page, runPage);
    assert.match((await listed(page))[0], /404/);
    assert.equal(requests.filter(({ url }) => url === "/late.jsonl").length, 1);

    routes.set("/late.jsonl", reply(200, jsonl([newRun(1000)])));
    assert.equal((await press(page, "Try again")).load.counts.runs, 21);
  });

  test("adding, pinning, removing and going back read no file a second time", async (t) => {
    const page = await world.app(t);
    await page.evaluate(() => {
      const { encode } = TextEncoder.prototype;
      window.sealed = 0;
      TextEncoder.prototype.encode = function (text) {
        if (text.startsWith('{"call":"sealFile"')) window.sealed++;
        return encode.call(this, text);
      };
    });
    await pickFiles(page, tempFolder({ "a.jsonl": sampleText }), "do:pick-folder");
    await pickFiles(page, runPage);
    await go(page, "/open");
    await enter(page, "do:pin", sha256(sampleText));
    assert.equal((await outcome(page, () => page.goBack())).load.pinned, false);
    await press(page, "Remove", 1);
    assert.equal(await page.evaluate(() => window.sealed), 2);
  });

  test("the files of a served list are fetched a few ahead, each once", async (t) => {
    const lines = sampleText.split(/(?<=\n)/);
    const { routes, requests } = world.server;
    for (const [place, line] of lines.entries()) routes.set(`/part/${place}`, reply(200, line));
    // The first is answered only once the third has been asked for.
    const third = new Promise((asked) =>
      routes.set("/part/2", (...exchange) => asked(reply(200, lines[2])(...exchange))),
    );
    routes.set("/part/0", (...exchange) => third.then(() => reply(200, lines[0])(...exchange)));
    routes.set("/list.json", reply(200, JSON.stringify(lines.map((_, place) => ({ url: `part/${place}` })))));
    const page = await world.app(t, "?list=/list.json");
    assert.deepEqual([(await report(page)).verdict, await runs(page)], ["verified", 20]);
    assert.equal(requests.filter(({ url }) => url.startsWith("/part/")).length, lines.length);
  });
});
