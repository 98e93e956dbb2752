// A small grey photo, such as the face of a die that the camera has just been taught.

import { h } from "../common/dom.js";

/** `grey` is base64, a byte for each pixel. A canvas needs no address that others could fetch. */
export function picture({ side, grey, text }) {
  const canvas = h("canvas.picture", { width: side, height: side, role: "img", "aria-label": text });
  const image = new ImageData(side, side);
  [...atob(grey)].forEach((byte, at) => {
    image.data.fill(byte.charCodeAt(0), 4 * at, 4 * at + 3);
    image.data[4 * at + 3] = 255;
  });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
