// The work that a metered bot used: a chart of its last steps, and its latest amount.

import { element, onChange } from "./dom.ts";

export const CHARTED_STEPS = 40;

const SVG = "http://www.w3.org/2000/svg";
const HEIGHT = 20;

export const latestWork = (work: readonly number[]) => work.findLast(Boolean) ?? 0;

/** A step that has no bar is one in which the bot did not answer. `most` is the amount that fills the chart. */
export function workChart() {
  const bars = document.createElementNS(SVG, "path");
  const root = document.createElementNS(SVG, "svg");
  root.setAttribute("class", "chart");
  root.setAttribute("viewBox", `0 0 ${CHARTED_STEPS} ${HEIGHT}`);
  root.setAttribute("preserveAspectRatio", "none");
  root.setAttribute("aria-hidden", "true");
  root.append(bars);
  const show = (work: readonly number[], most: number) => {
    const bar = (amount: number, index: number) =>
      amount ? `M${index + 0.5} ${HEIGHT}v${-Math.max(1, (HEIGHT * amount) / most).toFixed(1)}` : "";
    bars.setAttribute("d", work.map(bar).join(""));
  };
  return { root, show };
}

const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** A row for a seat's panel. It stays away until its bot has used some work. */
export function workEntry() {
  const [chart, amount] = [workChart(), element("b")];
  const title = `The work of each answer in the last ${CHARTED_STEPS} steps`;
  const label = element("span", "label", "Work");
  const root = element("div", { class: "entry wide work", title, hidden: "" }, label, chart.root, amount);
  const show = onChange(({ work, most }: { work: readonly number[]; most: number }) => {
    root.hidden &&= !latestWork(work);
    chart.show(work, most);
    amount.textContent = latestWork(work) ? brief.format(latestWork(work)) : "–";
  });
  return { root, show };
}
