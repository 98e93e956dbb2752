// A game's scores over time, and a die's faces counted. Lines differ in dash as well as colour.

import { faceName } from "../common/dice.js";
import { h, svg } from "../common/dom.js";

const [WIDTH, HEIGHT, RIGHT, TOP, BOTTOM] = [340, 200, 332, 10, 178];
const DIGIT = 7.5; // The most room that one takes on the axis.
const DASHES = ["", "7 4", "1.5 4", "12 4 2 4", "4 3", "14 5", "2 3 2 8", "8 3 2 3 2 3"];

/** The smallest round step that covers `most` in four. */
function gridStep(most) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, most / 4)));
  return magnitude * [1, 2, 5, 10].find((times) => 4 * times * magnitude >= most);
}

/** Round scores that take in 0 and all of these. */
function ticksFor(scores) {
  const [least, most] = [Math.min(0, ...scores), Math.max(0, ...scores)];
  const step = gridStep(most - least);
  const first = Math.floor(least / step);
  const length = Math.max(1, Math.ceil(most / step) - first) + 1;
  return Array.from({ length }, (_, at) => (first + at) * step);
}

function line(seat, d) {
  const style = seat % DASHES.length;
  // Past the eighth seat the colours come round again, each with another dash.
  const dash = DASHES[(seat + Math.floor(seat / DASHES.length)) % DASHES.length];
  return svg("path.line", { class: `seat-${style}`, d, "stroke-dasharray": dash || null });
}

/** The figure has `mark(move)`, which puts a cursor on a move. */
export function scoreChart({ rounds, lines, lowest_wins }) {
  const ticks = ticksFor(lines.flatMap(([, all]) => [Math.min(...all), Math.max(...all)]));
  const left = 8 + DIGIT * Math.max(...ticks.map((score) => `${score}`.length));
  const x = (move) => left + ((RIGHT - left) * move) / (rounds.length * 1.02);
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const starts = rounds.flatMap((round, move) =>
    move === 0 || round !== rounds[move - 1] ? [move] : [],
  );
  const every = Math.ceil(starts.length / 10);
  const cursor = svg("path.cursor");
  const figure = h(
    "figure.chart",
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `Scores over ${rounds.length - 1} moves`,
      },
      ticks.map((score) => [
        svg("path.grid", { d: `M${left} ${y(score)}H${RIGHT}` }),
        svg("text", { x: left - 6, y: y(score) + 4, "text-anchor": "end" }, score),
      ]),
      starts
        .filter((_, at) => at % every === 0)
        .map((move) => [
          svg("path.grid", { d: `M${x(move)} ${TOP}V${BOTTOM + 4}` }),
          svg("text", { x: x(move), y: HEIGHT - 5, "text-anchor": "middle" }, `R${rounds[move]}`),
        ]),
      cursor,
      lines.map(([, scores], seat) =>
        line(
          seat,
          `M${x(0)} ${y(scores[0])}${scores.map((score, move) => `H${x(move)}V${y(score)}`).join("")}H${RIGHT}`,
        ),
      ),
    ),
    h(
      "figcaption",
      lines.map(([name, scores], seat) =>
        h(
          "span",
          svg("svg", { viewBox: "0 0 28 8", "aria-hidden": "true" }, line(seat, "M1 4H27")),
          name,
          " ",
          h("b", scores.at(-1)),
        ),
      ),
      lowest_wins && h("span.soft", "The lowest wins."),
    ),
  );
  figure.mark = (move) => cursor.setAttribute("d", move ? `M${x(move)} ${TOP}V${BOTTOM}` : "");
  return figure;
}

export function histogram(counts, rolls) {
  const even = rolls / counts.length;
  const spread = 2 * Math.sqrt(even * (1 - 1 / counts.length)); // Two standard deviations.
  const most = Math.max(even + spread, ...counts.map(([, count]) => count));
  const [top, bottom, pitch] = [14, 110, WIDTH / counts.length];
  const y = (count) => bottom - ((bottom - top) * Math.max(0, count)) / most;
  const words = counts.map(([face, count]) => `${faceName(face)}: ${count}`).join(", ");
  const bar = ([face, count], at) => {
    const middle = { x: (at + 0.5) * pitch, "text-anchor": "middle" };
    return [
      svg("rect.bar", {
        x: (at + 0.18) * pitch,
        width: 0.64 * pitch,
        y: y(count),
        height: bottom - y(count),
        rx: 2,
      }),
      counts.length <= 12 && svg("text", { ...middle, y: y(count) - 3 }, count),
      (counts.length <= 20 || at % 10 === 4) &&
        svg("text.face", { ...middle, y: bottom + 15 }, faceName(face)),
    ];
  };
  return h(
    "figure.chart",
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} 130`, role: "img", "aria-label": words },
      svg("rect.band", {
        width: WIDTH,
        y: y(even + spread),
        height: y(even - spread) - y(even + spread),
      }),
      counts.map(bar),
      svg("path.even", { d: `M0 ${y(even)}H${WIDTH}` }),
    ),
  );
}
