// A board of cards. Each look has a sign as well as a colour.

import { h } from "../common/dom.js";
import { swipeable } from "./swipe.js";

const SIGNS = { hero: "★", goal: "◆", suspect: "?", foe: "✖" };
const WIDEST = 4.9; // ems, past which a word reads better on two lines than small on one

/**
 * `choiceAt(place)` gives {label, detail, pick} for a cell that is a choice now. `swipes` are the
 * places that can be swiped, and `swipe(start, end, began)` hears of it.
 */
export function board({ rows, legend }, { choiceAt = () => null, swipes = [], swipe } = {}) {
  const cells = rows.flat();
  const choosing = cells.some((cell) => choiceAt(cell.place));
  const columns = Math.max(...rows.map((row) => row.length));
  const looks = Object.keys(SIGNS).filter(
    (look) => legend[look] && cells.some((cell) => cell.look === look),
  );
  const placed = (cell, row, column) => {
    const drawn = card(cell, legend, choiceAt(cell.place));
    drawn.classList.toggle("swipes", swipes.includes(cell.place));
    Object.assign(drawn.dataset, { place: cell.place, row, column });
    return drawn;
  };
  const figure = h(
    "figure.board",
    { class: choosing && "choosing", "--columns": columns },
    rows.map((rank, row) =>
      h(
        "div.rank",
        rank.map((cell, column) => placed(cell, row, column)),
      ),
    ),
    h(
      "figcaption",
      looks.map((look) => h("span", sign(look), legend[look])),
      cells.some((cell) => cell.dark) && h("span", h("i.swatch.dark"), "Dark"),
      choosing && h("span", h("i.swatch.legal"), "Tap"),
      swipes.length > 0 && h("span", h("i.swatch.swipes"), "Swipe to move"),
    ),
  );
  if (swipes.length) swipeable(figure, rows, swipe);
  return figure;
}

const ruler = document.createElement("canvas").getContext("2d");

/** Text whose size shrinks until its widest word fits a cell. The widest get soft hyphens. */
function fitted(tag, text, weight, family) {
  ruler.font = `${weight} 100px ${getComputedStyle(document.body).getPropertyValue(family)}`;
  const ems = (word) => ruler.measureText(word).width / 100;
  const pieces = (word) => (ems(word) > WIDEST && halves(word)?.flatMap(pieces)) || [word];
  const words = text.split(" ").map(pieces);
  const widths = words.flatMap((word) => word.map((piece) => ems(word[1] ? `${piece}-` : piece)));
  const hyphenated = words.map((word) => word.join("\u00ad")).join(" ");
  return h(tag, { "--ems": Math.max(1, ...widths) }, hyphenated);
}

// What a syllable may begin with: first a blend such as "ch" or "pr", and else any consonant.
const ONSETS = [/^([cpst]h|[bcdfgpt]r|[bcfgp]l|s[mp])[aeiouy]/i, /^[^aeiouy][aeiouy]/i];

/** Near the middle, where a syllable seems to begin: Light-priest, Necro-mancer. */
function halves(word) {
  const letters = [...word];
  const middle = Math.floor(letters.length / 2);
  const [head, tail] = [(at) => letters.slice(0, at).join(""), (at) => letters.slice(at).join("")];
  const near = [middle, middle + 1, middle - 1];
  const at = ONSETS.flatMap((onset) => near.filter((at) => onset.test(tail(at))))[0] ?? middle;
  return letters.length > 4 && [head(at), tail(at)];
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
  // A choice that only repeats the card's name says it to a screen reader alone.
  const detail = choice?.detail && !choice.detail.includes(title || label) && choice.detail;
  const cell = h(
    choice ? "button.cell.legal" : "div.cell",
    {
      class: look,
      role: !choice && "img",
      "aria-label": [...new Set(words.filter(Boolean))].join(", "),
      "data-choice": choice?.index,
      ...(choice && { onclick: choice.pick }),
    },
    h("span.place", place),
    sign(look),
    fitted("span.title", title || label, 700, "--serif"),
    fitted("small", detail || note, 400, "--sans"),
  );
  cell.classList.toggle("dark", dark);
  cell.classList.toggle("lit", lit);
  return cell;
}
