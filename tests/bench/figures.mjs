// Statistics and the printed table.

export function percentile(samples, key, rank) {
  const sorted = samples.map((sample) => sample[key]).sort((a, b) => a - b);
  return sorted[Math.ceil((sorted.length * rank) / 100) - 1];
}

/** Runs the sides in turn, so that a slow spell of the machine hits both. Gives the medians of each side's fields. */
export async function contest(rounds, ...sides) {
  const samples = sides.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) samples[index].push(await side());
  }
  return samples.map((own) => Object.fromEntries(Object.keys(own[0]).map((key) => [key, percentile(own, key, 50)])));
}

export const ms = (time) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
export const times = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHead(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

/** A row of the main table. */
export function printFigure(measure, { ours, baseline = "", ratio = "", target, met }) {
  printRow(measure, ours, baseline, ratio, target, met ? "yes" : "no");
}
