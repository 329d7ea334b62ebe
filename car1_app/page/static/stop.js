// The stop button. It says that the robot has the stop only once the gate has answered.
import { byId } from "./dom.js";
import { on, request, SILENT_MS, state } from "./link.js";
import { inLanguage, text } from "./texts.js";

const CONFIRMED_SHOWN_MS = 4000;
const KEPT_MS = 30000; // how long a stop that got no answer is still sent over a new connection
const TONES = { stop_sending: "warn", stop_received: "good", stop_late: "warn", stop_lost: "bad", stop_unconfirmed: "bad" };

let shown = "";
let timer = 0;
let run = "";
let pressedMs = null; // of the stop that has no answer yet

function show(key, then = "", afterMs = 0) {
  shown = key;
  clearTimeout(timer);
  if (afterMs) timer = setTimeout(show, afterMs, then);
  draw();
}

const draw = () => Object.assign(byId("stop-state"), { textContent: text(shown), className: TONES[shown] ?? "" });

async function send() {
  const { refusal } = await request({ do: "stop" });
  const isLate = shown === "stop_lost";
  pressedMs = null;
  if (refusal) show(refusal, "", KEPT_MS);
  else show(isLate ? "stop_late" : "stop_received", "", (isLate ? 3 : 1) * CONFIRMED_SHOWN_MS);
}

function forget() {
  pressedMs = null;
  show("");
}

export function watchStop(onStop) {
  function stop() {
    send();
    pressedMs = Date.now();
    if (state !== "online") show("stop_lost");
    else if (shown !== "stop_sending") show("stop_sending", "stop_lost", SILENT_MS);
    onStop();
  }

  // On the way down, which is sooner than a click; a click with no pointer comes from the keyboard.
  byId("stop").onpointerdown = stop;
  byId("stop").onclick = (event) => event.detail === 0 && stop();
  addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && !event.isComposing && stop());
  on("hello", (hello) => {
    if (run && hello.run !== run) forget(); // the task that it was meant for has ended with its car1
    else if (pressedMs !== null && Date.now() - pressedMs < KEPT_MS) send();
    run = hello.run;
  });
  inLanguage(draw);
}
