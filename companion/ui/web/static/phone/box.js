// What the owner tells the companion about their own copy of each game.

import { fill, grouped, h } from "../common/dom.js";
import { complain, toast } from "../common/toast.js";
import { command, read, send } from "./api.js";

const MAX_BYTES = 64 * 1024;

export async function boxPage(state, wanted) {
  const page = h("div.stack");
  async function draw() {
    const { boxes, notices } = await read("boxes");
    const named = (key) => boxes.find((box) => box.key === key);
    const box =
      named(wanted) ??
      named(state.game?.key) ??
      boxes.find(({ fields }) => fields.length) ??
      boxes[0];
    const tab = ({ key, short }) =>
      h("a", { href: `#/box/${key}`, "aria-current": key === box.key && "page" }, short);
    const purpose = box.fields.length
      ? "Copy these from your own box, as far as you like. Each is saved as you go."
      : "This game has nothing to fill in. Its file holds the card tags that you teach.";
    fill(
      page,
      h("nav.switch", { "aria-label": "Boxes" }, boxes.map(tab)),
      h("header", h("h1", box.title), h("p.soft", purpose)),
      notices.map((notice) => h("p.card.problem", notice)),
      h("div.cards", groups(box)),
      h(
        "div.wrap.extras",
        h("a.button", { href: `/api/boxes/${box.key}/file`, download: true }, "Download the file"),
        upload(box, draw),
      ),
    );
  }
  await draw();
  return page;
}

function groups(box) {
  const lists = box.fields.map(() => h("datalist"));
  const suggest = () => {
    const taken = box.fields.map((field) => field.value);
    const unused = (field) => field.suggestions.filter((name) => !taken.includes(name));
    box.fields.forEach((field, at) =>
      fill(
        lists[at],
        unused(field).map((value) => h("option", { value })),
      ),
    );
  };
  suggest();
  const row = (field) => entry(box, field, lists[box.fields.indexOf(field)], suggest);
  return grouped(box.fields, (field) => field.group).map(([group, fields]) =>
    h("section.card.stack.panel.fields", h("h2", group), fields.map(row)),
  );
}

function entry(box, field, suggestions, onKept) {
  suggestions.id = `suggest-${field.key}`;
  async function keep() {
    const text = input.value.trim();
    const value =
      text === "" ? null : field.range && /^-?\d{1,9}$/.test(text) ? Number(text) : text;
    const kept = await command("set_box", { box: box.key, key: field.key, value });
    input.ariaInvalid = kept ? null : "true";
    if (!kept) return;
    field.value = value;
    toast(`${field.label}: ${value ?? "not known"}`);
    onKept();
  }
  const input = h("input", {
    class: field.range && "short",
    name: field.key,
    value: field.value,
    placeholder: field.range ? field.range.join("–") : "Name",
    inputmode: field.range?.[0] >= 0 && "numeric",
    list: field.suggestions.length > 0 && suggestions.id,
    autocomplete: "off",
    onchange: keep,
  });
  return h("label.spread", h("span", field.label), input, suggestions);
}

function upload(box, redraw) {
  async function chosen() {
    const [file] = input.files;
    if (!file) return;
    try {
      if (file.size > MAX_BYTES) return toast("A box file is at most 64 KiB", { bad: true });
      const bytes = new Uint8Array(await file.arrayBuffer());
      await send(`boxes/${box.key}/file`, {
        base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
      });
      await redraw();
      toast("Box file uploaded");
    } catch (error) {
      complain(error);
    } finally {
      input.value = "";
    }
  }
  const input = h("input", { type: "file", hidden: true, onchange: chosen });
  return [input, h("button", { onclick: () => input.click() }, "Upload a file")];
}
