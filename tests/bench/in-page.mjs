// Runs in Chromium: both sides, from the export's bytes to their result.
import { claims, unzstd } from "./baseline.mjs";

const sides = {
  /** The element is made here, so fetching and compiling the wasm and drawing the first page are counted. */
  async kiview(bytes) {
    const view = document.createElement("ki-view");
    view.toggleAttribute("app");
    document.body.append(view);
    await view.load(bytes);
    await view.idle();
    return view.report.verdict === "verified";
  },

  async baseline(bytes) {
    const encoder = new TextEncoder();
    const checks = [];
    for (const [text, claimed] of claims(new TextDecoder().decode(await unzstd(bytes)))) {
      const hashing = crypto.subtle.digest("SHA-256", encoder.encode(text));
      checks.push(hashing.then((hash) => `sha256:${new Uint8Array(hash).toHex()}` === claimed));
    }
    return (await Promise.all(checks)).every(Boolean);
  },
};

/** Gives the time taken and the longest task. The browser reports only those of 50 ms and more, so it is 0 below. */
window.measure = async (side, file) => {
  const bytes = new Uint8Array(await (await fetch(file)).arrayBuffer());
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  const start = performance.now();
  if (!(await sides[side](bytes))) throw new Error(`${side} did not verify ${file}`);
  const time = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve));
  return {
    time,
    blocked: Math.max(0, ...[...tasks, ...observer.takeRecords()].map(({ duration }) => duration)),
  };
};
