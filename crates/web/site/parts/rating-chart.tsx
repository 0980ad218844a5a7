import { useEffect, useRef } from "preact/hooks";
import UPlot from "uplot";
import type { PastRating } from "../types.ts";
import { number, when } from "../words.ts";

const AXIS = {
  stroke: "#a9b3cc",
  grid: { stroke: "#ffffff14" },
  ticks: { show: false },
  font: "12px Rubik",
  labelFont: "12px Rubik",
};
const EDGE = { stroke: "#56b4e955", width: 1, points: { show: false } };

/** Along the matches played, since most of a version's life passes in its first minutes. */
export function RatingChart({ ratings }: { ratings: PastRating[] }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = host.current;
    if (!element) return;
    const size = () => ({ width: element.clientWidth, height: 240 });
    const column = (field: keyof PastRating) => ratings.map((rating) => rating[field]);
    const moment = (_: UPlot, matches: number, __: number, index: number | null) =>
      index === null ? "--" : `${number(matches)}, ${when(ratings[index]?.at ?? 0)}`;
    const options: UPlot.Options = {
      ...size(),
      scales: { x: { time: false } },
      axes: [{ ...AXIS, label: "matches played" }, AXIS],
      series: [
        { label: "matches", value: moment },
        { label: "rating", stroke: "#ffc66e", width: 2 },
        { label: "at most", ...EDGE },
        { label: "at least", ...EDGE },
      ],
      bands: [{ series: [2, 3], fill: "#56b4e922" }],
    };
    const plot = new UPlot(
      options,
      [column("matches"), column("rating"), column("high"), column("low")],
      element,
    );
    const observer = new ResizeObserver(() => plot.setSize(size()));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [ratings.length]);
  return <div class="chart" ref={host} />;
}
