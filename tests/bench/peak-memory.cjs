// Preloaded into a measured process, to report its peak resident memory in KiB.
process.on("exit", () => require("node:fs").writeSync(2, `${process.resourceUsage().maxRSS}`));
