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

/** Gives the time taken, and the longest time for which a timer that is always due could not run. */
window.measure = async (side) => {
  const bytes = new Uint8Array(await (await fetch("export")).arrayBuffer());
  const start = performance.now();
  let [last, blocked] = [start, 0];
  const tick = () => {
    blocked = Math.max(blocked, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  if (!(await sides[side](bytes))) throw new Error(`${side} did not verify the export`);
  tick();
  clearInterval(timer);
  return { time: last - start, blocked };
};
