// A board of cards. Each look has a sign as well as a colour.

import { h } from "../common/dom.js";

const SIGNS = { hero: "★", goal: "◆", suspect: "?", foe: "✖" };
const WIDEST = 9;

/** `onBoard(place)` gives {label, detail, pick} for a cell that is a choice now. */
export function board({ rows, legend }, onBoard = () => null) {
  const cells = rows.flat();
  const choosing = cells.some((cell) => onBoard(cell.place));
  const columns = Math.max(...rows.map((row) => row.length));
  const looks = Object.keys(SIGNS).filter(
    (look) => legend[look] && cells.some((cell) => cell.look === look),
  );
  return h(
    "figure.board",
    { class: choosing && "choosing", "--columns": columns },
    rows.map((row) =>
      h(
        "div.rank",
        row.map((cell) => card(cell, legend, onBoard(cell.place))),
      ),
    ),
    h(
      "figcaption",
      looks.map((look) => h("span", sign(look), legend[look])),
      cells.some((cell) => cell.dark) && h("span", h("i.swatch.dark"), "Dark"),
      choosing && h("span", h("i.swatch.legal"), "Tap"),
    ),
  );
}

/** A soft hyphen in a long word, which reads better on two lines than too small on one. */
function breakable(word) {
  const letters = [...word];
  if (letters.length > WIDEST) letters.splice(Math.floor(letters.length / 2), 0, "\u00ad");
  return letters.join("");
}

const sign = (look) =>
  SIGNS[look] && h("i.sign", { class: look, "aria-hidden": "true" }, SIGNS[look]);

function card({ place, label, title, look, dark, lit, note }, legend, choice) {
  const words = [
    choice?.label,
    title,
    place,
    look !== "plain" && legend[look],
    dark && "dark",
    note,
    choice?.detail,
  ];
  const name = title || label;
  const longest = Math.max(6, ...name.split(" ").map((word) => word.length));
  const cell = h(
    choice ? "button.cell.legal" : "div.cell",
    {
      class: look,
      role: !choice && "img",
      "aria-label": [...new Set(words.filter(Boolean))].join(", "),
      "data-choice": choice?.index,
      "--letters": Math.min(longest, WIDEST),
      ...(choice && { onclick: choice.pick }),
    },
    h("span.place", place),
    sign(look),
    h("span.title", name.split(" ").map(breakable).join(" ")),
    h("small", choice?.detail || note),
  );
  cell.classList.toggle("dark", dark);
  cell.classList.toggle("lit", lit);
  return cell;
}
