// A game's scores as a paper pad. Each cell is its own command, so everyone can write at once.

import { h, update } from "../common/dom.js";
import { command } from "./api.js";

/** An element with a `show(game)`. A cell that is being typed in is never drawn over. */
export function scoreGrid() {
  const [head, body, foot] = [h("thead"), h("tbody"), h("tfoot")];
  const signs = h("div.wrap.signs", sign("+"), sign("−"), h("p.soft", "A cell takes a sum: 12+7−3"));
  const card = h("section.card.stack.pad", h("div.sideways", h("table", head, body, foot)), signs);
  const lines = new Map();
  let shape;

  function line(game, row) {
    const cell = (name, seat) => {
      const input = h("input", {
        inputmode: "numeric",
        enterkeyhint: "done",
        autocomplete: "off",
        "data-cell": `${row.key} ${seat}`,
        onfocus: () => input.select(),
        oninput: () => input.classList.add("draft"),
        onkeydown: (event) => event.key === "Enter" && input.blur(),
        onblur: () => send(game.id, row.key, seat, input),
      });
      return h("td", input);
    };
    return h("tr", h("th", { scope: "row" }), game.players.map(cell));
  }

  card.show = (game) => {
    card.hidden = !game?.grid;
    if (card.hidden) return;
    const { rows, totals } = game.grid;
    if (shape !== (shape = `${game.id} ${game.players.length}`)) lines.clear();
    signs.hidden = game.over;
    const heading = (name) => h("th", { scope: "col" }, name);
    update(head, game.players, (names) => h("tr", h("td"), names.map(heading)));
    update(foot, totals, () => h("tr", h("th", "Total"), totals.map((total) => h("td", `${total}`))));
    const wanted = rows.map((row) => {
      if (!lines.has(row.key)) lines.set(row.key, line(game, row));
      write(lines.get(row.key), row, game.players);
      return lines.get(row.key);
    });
    // Moving a line would take the keyboard from it, so only those out of place are touched.
    for (const old of [...body.children]) if (!wanted.includes(old)) old.remove();
    wanted.forEach((tr, at) => body.children[at] === tr || body.insertBefore(tr, body.children[at]));
  };
  return card;
}

function write(line, row, players) {
  line.firstChild.textContent = row.label;
  line.querySelectorAll("input").forEach((input, seat) => {
    input.ariaLabel = `${players[seat]}, ${row.label}`;
    input.disabled = !row.open_to.includes(seat);
    input.dataset.saved = row.cells[seat] ?? "";
    if (!input.matches(".draft") && input.value !== input.dataset.saved) {
      input.value = input.dataset.saved;
    }
  });
}

/** What was refused stays in its cell, marked, to be put right. An emptied cell becomes 0. */
async function send(game, row, seat, input) {
  // A lost link takes the keyboard away too, perhaps in the middle of a number.
  if (!input.matches(".draft") || input.closest("[inert]")) return;
  const [typed, was] = [input.value, input.dataset.saved];
  const value = typed.trim() || (was && "0");
  const done = !value || (await command("fill", { game, row, seat, value }));
  input.ariaInvalid = done ? null : "true";
  if (!done || input.value !== typed) return;
  input.classList.remove("draft");
  input.value = input.dataset.saved;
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
