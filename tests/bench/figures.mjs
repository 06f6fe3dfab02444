// Statistics and the printed table.

/** The `dist` folder of an earlier release, to measure beside this build. */
export const earlier = process.env.KIVIEW_EARLIER;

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
export const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`;

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHead(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

/** A row of the main table. */
export function printFigure(measure, { ours, baseline = "", ratio = "", target = "", met }) {
  printRow(measure, ours, baseline, ratio, target, target && (met ? "yes" : "no"));
}

export function printLimit(measure, unit, value, limit) {
  printFigure(measure, { ours: unit(value), target: unit(limit), met: value <= limit });
}

export function printRatio(measure, unit, value, other, most) {
  const ratio = value / other;
  printFigure(measure, {
    ours: unit(value),
    baseline: unit(other),
    ratio: times(ratio),
    target: `${most}×`,
    met: ratio <= most,
  });
}

export function printSpeedUp(measure, ours, baseline, least) {
  const ratio = baseline.time / ours.time;
  const figures = { ours: ms(ours.time), baseline: ms(baseline.time), ratio: `${times(ratio)} as fast` };
  printFigure(measure, { ...figures, target: `${least}×`, met: ratio >= least });
}

export function printAgainstEarlier(measure, unit, value, before) {
  if (before === undefined) printFigure(measure, { ours: unit(value), baseline: "KIVIEW_EARLIER is not set" });
  else printRatio(`${measure}, against the earlier release`, unit, value, before, 1);
}
