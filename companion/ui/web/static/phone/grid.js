// A game's scores as a paper pad. Each cell is its own command, so everyone can write at once.

import { h, update } from "../common/dom.js";
import { reason } from "../common/toast.js";
import { send } from "./api.js";

/**
 * An element with a `show(game)`, and a `flush()` that sends the cell in hand. A cell that is being
 * typed in is never drawn over. One that did not get through stays until it is sent or dropped.
 */
export function scoreGrid({ readOnly = false } = {}) {
  const [head, body, foot, unsent] = [h("thead"), h("tbody"), h("tfoot"), h("div.stack")];
  const signs = h("div.wrap.signs", sign("+"), sign("−"), h("p.soft", "A cell takes a sum: 12+7−3"));
  const table = h("div.sideways", h("table", head, body, foot));
  const card = h("section.card.stack.pad", table, unsent, !readOnly && signs);
  const [lines, problems] = [new Map(), new Map()];
  let shown;
  let sending = false;

  function cell(place) {
    const input = h("input", {
      inputmode: "decimal",
      enterkeyhint: "done",
      autocomplete: "off",
      "data-cell": `${place.row} ${place.seat}`,
      onfocus: () => input.select(),
      oninput: () => input.classList.add("draft"),
      onkeydown: (event) => event.key === "Enter" && input.blur(),
      onblur: () => leave(input),
    });
    input.place = place;
    return h("td", input);
  }

  /** `was` is what the cell held for whoever typed, so that a late try overwrites nothing newer. */
  function leave(input) {
    if (!input.matches(".draft")) return;
    // A lost link takes the keyboard away too, perhaps in the middle of a number.
    if (input.closest("[inert]")) return hold(input, "The connection was lost");
    const value = input.value;
    const mine = Promise.resolve(sending).then(() => input.matches(".draft") && fill(input, value));
    (sending = mine).then(() => sending === mine && (sending = false));
  }

  async function fill(input, value) {
    const { saved } = input.dataset;
    const was = input.was ?? input.sent ?? saved;
    try {
      const reply = await send("command", { do: "fill", ...input.place, value, was });
      // The stream may bring the new value later than the reply.
      if (input.dataset.saved === saved) input.sent = value;
      input.was = null;
      if (input.value === value) release(input);
      return reply;
    } catch (error) {
      hold(input, reason(error), was);
    }
  }

  function hold(input, problem, was = input.was ?? input.sent ?? input.dataset.saved) {
    Object.assign(input, { was, ariaInvalid: "true" });
    problems.set(input, problem);
    listProblems();
  }

  function release(input) {
    Object.assign(input, { was: null, ariaInvalid: null, value: input.dataset.saved });
    input.classList.remove("draft");
    problems.delete(input);
    listProblems();
  }

  function listProblems() {
    const words = ([{ ariaLabel, dataset }, problem]) =>
      `${ariaLabel}: not saved. ${problem}. The pad has ${dataset.saved || "nothing"} there.`;
    const entry = ([input, problem]) =>
      h(
        "div.wrap.unsaved",
        h("p.bad", words([input, problem])),
        h("button", { onclick: () => ((input.was = null), leave(input)) }, "Send mine"),
        h("button", { onclick: () => release(input) }, "Drop mine"),
      );
    update(unsent, [...problems].map(words), () => [...problems].map(entry));
  }
  // These buttons speak for the cell, so leaving it for them must not send it.
  unsent.addEventListener("mousedown", (event) => event.preventDefault());

  /** Resolves to the table's reply, to nothing if the cell failed, or to false if there was none. */
  card.flush = () => {
    if (document.activeElement.matches("[data-cell]")) document.activeElement.blur();
    return sending;
  };

  card.show = (game) => {
    card.hidden = !game?.grid;
    if (card.hidden) return;
    const { rows, totals } = game.grid;
    if (shown !== (shown = game.id)) [lines, problems].forEach((each) => each.clear());
    const heading = (name) => h("th", { scope: "col" }, name);
    update(head, game.players, (names) => h("tr", h("td"), names.map(heading)));
    update(foot, totals, () => h("tr", h("th", "Total"), totals.map((total) => h("td", `${total}`))));
    const wanted = rows.map((row) => {
      if (!lines.has(row.key)) lines.set(row.key, h("tr", h("th", { scope: "row" })));
      const line = lines.get(row.key);
      while (line.cells.length > totals.length + 1) line.lastChild.remove();
      while (line.cells.length <= totals.length)
        line.append(cell({ game: game.id, row: row.key, seat: line.cells.length - 1 }));
      write(line, readOnly ? { ...row, open_to: [] } : row, game.players);
      return line;
    });
    // Moving a line would take the keyboard from it, so only those out of place are touched.
    for (const old of [...body.children]) if (!wanted.includes(old)) old.remove();
    wanted.forEach((tr, at) => body.children[at] === tr || body.insertBefore(tr, body.children[at]));
    listProblems();
  };
  return card;
}

function write(line, row, players) {
  line.firstChild.textContent = row.label;
  line.querySelectorAll("input").forEach((input, seat) => {
    const saved = `${row.cells[seat] ?? ""}`;
    input.ariaLabel = `${players[seat]}, ${row.label}`;
    input.disabled = !row.open_to.includes(seat);
    if (input.dataset.saved !== saved) input.sent = null;
    input.dataset.saved = saved;
    if (input.matches(".draft") || input.value === saved) return;
    input.value = saved;
    if (input.matches(":focus")) input.select(); // What is typed next must not add digits to it.
  });
}

/** A phone's number keys have no signs. Pressing one leaves the keyboard on its cell. */
function sign(text) {
  function type(event) {
    event.preventDefault();
    const input = document.activeElement;
    if (!input.dataset.cell) return;
    input.setRangeText(text, input.selectionEnd, input.selectionEnd, "end");
    input.classList.add("draft");
  }
  return h("button", { onpointerdown: type, onmousedown: (event) => event.preventDefault() }, text);
}
