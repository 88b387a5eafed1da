const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const rough = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const exact = new Intl.NumberFormat("en");

export const number = (value) => (value === undefined ? "–" : (value < 100_000 ? exact : compact).format(value));

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const rate = (perSecond) => `${(perSecond < 100 ? rough : compact).format(perSecond)}/s`;

export function time(seconds) {
  if (seconds === undefined) return "–";
  return seconds < 1 ? `${compact.format(seconds * 1000)} ms` : `${compact.format(seconds)} s`;
}
