// Keeps the screen lit during a game. Plain HTTP is given no wake lock, so there a silent video
// plays out of sight. iOS wants it unmuted, with a sound track, and rewound by script.
//
// awake.mp4 is two seconds of black and silence, from ffmpeg's `color` and `anullsrc` sources.

import { h } from "../common/dom.js";

const OFF = "let the screen sleep";

let playing = false;
let lock, video;

const allowed = () => !localStorage.getItem(OFF);

function sync() {
  const wanted = playing && allowed() && !document.hidden;
  (navigator.wakeLock ? holdLock : playVideo)(wanted);
}

function holdLock(wanted) {
  if (wanted) {
    lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

function playVideo(wanted) {
  if (!wanted) return video?.pause();
  video ??= document.body.appendChild(
    h("video.unseen", {
      src: "/static/phone/awake.mp4",
      playsinline: true,
      "aria-hidden": "true",
      ontimeupdate: () => video.currentTime > 1 && (video.currentTime = 0),
    }),
  );
  // It is refused until there has been a tap, and tried again at the next.
  if (video.paused) video.play().catch(() => {});
}

export function keepAwake(inPlay) {
  playing = inPlay;
  sync();
}

/** The video may stop a phone's music, so it can be turned off. */
export function awakeKey() {
  const key = h("button", { onclick: flip, "aria-pressed": String(allowed()) }, "Stay awake");
  function flip() {
    localStorage.setItem(OFF, allowed() ? "yes" : "");
    key.ariaPressed = String(allowed());
  }
  return key;
}

addEventListener("click", sync);
document.addEventListener("visibilitychange", sync);
