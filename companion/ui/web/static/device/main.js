import { byId } from "../common/dom.js";
import { follow } from "../common/link.js";
import { hear, voiceKeys } from "../common/voice.js";
import { wireButtons } from "./buttons.js";
import { page } from "./line.js";
import { showCards, showTray } from "./readers.js";

const LIT = [0xd6, 0xf1, 0xff];

/** The panel's own bits, a row at a time with the leftmost pixel on top of each byte. */
function paint({ pixels, brightness }) {
  const canvas = byId("oled");
  const bits = atob(pixels);
  const image = new ImageData(canvas.width, canvas.height);
  const glow = 255 * Math.sqrt(brightness);
  for (let at = 0; at < canvas.width * canvas.height; at++) {
    if (bits.charCodeAt(at >> 3) & (0x80 >> (at % 8))) image.data.set([...LIT, glow], at * 4);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

wireButtons();
byId("phone").before(...voiceKeys());
follow(() => `/device/events?page=${page}`, {
  onState(state) {
    byId("lost").hidden = true;
    byId("phone").href = state.phone;
    if (byId("words").textContent !== state.words) byId("words").textContent = state.words;
    hear(state.speech);
    paint(state);
    showTray(state.tray, state.readers);
    showCards(state.cards, state.readers);
  },
  onLost() {
    byId("lost").hidden = false;
  },
});
