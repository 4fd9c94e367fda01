// Time, the views, and the draws of the frame.
import { $ } from "./dom.js";
import { choices, choose, on } from "./state.js";

const FRAME = 1 / 30;
let origin = null;  // while it plays: the clock's reading at time 0
let request = 0;

const setTime = (time) => choose({ time: +Math.min(Math.max(time, -1e9), 1e9).toFixed(4) });

// The next frame is asked for when the last has been shown, so a slow or hidden page drops frames.
function tick() {
  cancelAnimationFrame(request);
  request = requestAnimationFrame(() => origin !== null && setTime(performance.now() / 1000 - origin));
}

export function play(isOn) {
  origin = isOn ? performance.now() / 1000 - choices.time : null;
  $("play").ariaPressed = isOn;
  $("play").textContent = isOn ? "Pause" : "Play";
  tick();
}

function seek(time) {
  play(false);
  if (!Number.isNaN(time)) setTime(time);
}

$("play").onclick = () => play(origin === null);
$("earlier").onclick = () => seek((Math.round(choices.time / FRAME) - 1) * FRAME);
$("later").onclick = () => seek((Math.round(choices.time / FRAME) + 1) * FRAME);
$("scrub").oninput = $("time").oninput = ({ target }) => seek(target.valueAsNumber);
$("views").onchange = ({ target }) => choose({ view: target.value, watch: null });
$("until").oninput = ({ target }) => choose({ until: target.value === target.max ? null : target.valueAsNumber });

on("opened", () => play(false));
on("chosen", () => {
  $("scrub").max = Math.max($("scrub").max, 10 * Math.ceil(choices.time / 10));
  $("scrub").value = choices.time;
  if (document.activeElement !== $("time")) $("time").value = choices.time.toFixed(2);
  document.querySelector(`#views [value=${choices.view}]`).checked = true;
});
on("answer", ({ image, draws, last }) => {
  if (!image) return;
  tick();
  $("until").max = draws;
  $("until").value = choices.until ?? draws;
  $("last").textContent = choices.until === null ? `all ${draws}` : `${$("until").value} of ${draws}: ${last || "cleared"}`;
});
