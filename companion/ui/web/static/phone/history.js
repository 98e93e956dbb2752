// The evenings remembered: the games, each player's records, and the companion's own dice.

import { die, dieName } from "../common/dice.js";
import { grouped, h } from "../common/dom.js";
import { complain } from "../common/toast.js";
import { histogram } from "./charts.js";
import { about, resumeButton } from "./game.js";
import { read } from "./api.js";

const VIEWS = { games, records, dice };

export async function historyPage(state, wanted) {
  const view = Object.hasOwn(VIEWS, wanted) ? wanted : "games";
  const tab = (name) =>
    h(
      "a",
      { href: `#/history/${name}`, "aria-current": name === view && "page" },
      name[0].toUpperCase() + name.slice(1),
    );
  const page = h(
    "div.stack",
    h("h1.unseen", "History"),
    h("nav.switch", { "aria-label": "History" }, Object.keys(VIEWS).map(tab)),
  );
  page.follow = (news) => (state = news);
  page.append(await VIEWS[view](() => state));
  return page;
}

const empty = (text) => h("div.card.stack.welcome", h("div.wrap", die("d20")), h("p", text));

async function games(now) {
  const shelves = await Promise.all([
    shelf("Still on the table", false, now),
    shelf("Played", true, now),
  ]);
  return shelves.some(Boolean)
    ? h("div.stack", shelves)
    : empty("No games yet. Every one that you play is kept here.");
}

async function shelf(title, over, now) {
  const list = h("div.cards");
  const more = h("button", { onclick: () => load().catch(complain) }, "Earlier games");
  let before;
  async function load() {
    more.disabled = true;
    const page = await read("games", { over, ...(before && { before }) }).finally(
      () => (more.disabled = false),
    );
    list.append(...page.games.map((game) => summary(game, now)));
    more.hidden = (before = page.next) == null;
  }
  await load();
  return list.children.length > 0 && [h("h2.eyebrow", title), list, more];
}

function summary(game, now) {
  const shown = new Map(Object.entries(game.shown ?? {}));
  const names = [...new Set([...game.players, ...shown.keys()])];
  const result = (name) => {
    const won = game.winners.includes(name);
    return h(
      "li",
      { class: won && "won" },
      won && h("span", { role: "img", "aria-label": "Winner" }, "★ "),
      name,
      " ",
      h("b", shown.get(name)),
    );
  };
  return h(
    "article.card.stack.summary",
    h(
      "div",
      h("h3", h("a", { href: `#/game/${game.id}` }, game.title)),
      h("p.soft", about({ ...game, level: game.track })),
    ),
    h("ul.results", names.map(result)),
    game.over
      ? game.rank && h("p.rank-name", game.rank)
      : h("div.spread", h("p.soft", game.status), resumeButton(game.id, now)),
  );
}

async function records() {
  const { records: all } = await read("records");
  if (!all.length) return empty("Wins, best scores and solo ranks appear once a game is finished.");
  const line = ({ title, plays, wins, best_shown, best_rank }) =>
    h(
      "tr",
      h("th", { scope: "row" }, title, best_rank && h("span.rank-name", best_rank)),
      [plays, wins, best_shown].map((n) => h("td", n)),
    );
  const heads = () =>
    ["Game", "Plays", "Wins", "Best"].map((word) => h("th", { scope: "col" }, word));
  const card = ([player, careers]) =>
    h(
      "section.card.stack.panel",
      h("h2", player),
      h("table.records", h("thead", h("tr", heads())), h("tbody", careers.map(line))),
    );
  return h("div.cards", grouped(all, (career) => career.player).map(card));
}

async function dice() {
  const { dice: all } = await read("rolls");
  if (!all.length)
    return empty("The companion has not rolled yet. Each roll of its own is counted here.");
  const card = ({ die: name, counts }) => {
    const rolls = counts.reduce((sum, [, count]) => sum + count, 0);
    return h(
      "section.card.stack.panel",
      h(
        "div.spread",
        h("h2.wrap.with-die", die(name), dieName(name)),
        h("p.soft", `${rolls} ${rolls === 1 ? "roll" : "rolls"}`),
      ),
      histogram(counts, rolls),
    );
  };
  const key =
    "Every roll that the companion has made. The line is an even share, and about 19 bars in 20 of a fair die end within the band.";
  return h("div.stack", h("p.soft", key), h("div.cards", all.map(card)));
}
