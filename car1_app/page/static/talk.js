// Hold to talk, Hands-free and Speaker, and a line that says in full what hearing is doing.
import { byId, isPressed, press } from "./dom.js";
import { on, seenS, send, state as linkState, want } from "./link.js";
import { showNotice } from "./notices.js";
import { Microphone, Speaker } from "./sound.js";
import { inLanguage, text } from "./texts.js";

const TAIL_MS = 200; // the last word is still on its way through the device when the button comes up
const THINKING_MS = 3000; // for recognition to say that it has a sentence
const TONES = { opening: "warn", loading: "warn", failed: "bad", absent: "bad", held: "good", awake: "good", asleep: "good" };

const [hold, listen, voice] = ["hold", "listen", "voice"].map(byId);
export const speaker = new Speaker();
const microphone = new Microphone({ onBlock, onChange: draw, onEnd: () => giveUp("microphone_ended") });
let running = { hears: true, speaks: true };
let hearing = "";
let isHeld = false; // it outlasts the press by the tail
let tail = 0;
const heardIds = new Set();
let thinksUntilMs = 0;
let breaks = 0;

const isThinking = () => performance.now() < thinksUntilMs || hearing === "thinking";

function phase() {
  const isOn = isPressed(hold) || isPressed(listen);
  if (linkState !== "online" || !(isOn || isThinking() || hearing === "loading")) return "";
  if (!running.hears) return isOn ? "absent" : "";
  if (isOn && microphone.state !== "open") return "opening";
  if (hearing === "failed") return "failed";
  if (!["asleep", "awake", "thinking"].includes(hearing)) return "loading";
  if (isPressed(hold)) return "held";
  return isThinking() ? "thinking" : hearing;
}

function draw() {
  const now = phase();
  Object.assign(byId("hearing"), { textContent: now && text(`talk_${now}`), className: TONES[now] ?? "" });
  hold.className = listen.className = TONES[now] === "good" || (now === "thinking" && microphone.state === "open") ? "open" : "opening";
  byId("voice-state").textContent = isPressed(voice) && !running.speaks ? text("no_voice") : "";
}

function onBlock(samples, rateHz) {
  const message = new Int16Array(8 + samples.length); // as in requests.py
  new Uint32Array(message.buffer, 0, 1).set([rateHz]);
  message.set([isHeld, breaks], 2);
  new Float64Array(message.buffer, 8, 1).set([seenS]);
  message.set(samples, 8);
  send(message);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  byId("hearing").style.setProperty("--level", `${100 * Math.sqrt(peak / 32768)}%`);
}

// Opens or closes the device to match the buttons. It is never open while nobody could hear it.
function follow() {
  if (!(isHeld || isPressed(listen)) || linkState !== "online" || !running.hears) microphone.close();
  else microphone.open().catch(() => giveUp(isSecureContext ? "no_microphone" : "needs_https"));
  draw();
}

function giveUp(why) {
  [hold, listen].forEach((toggle) => press(toggle, false));
  isHeld = false;
  if (why) showNotice(why);
  follow();
}

function beginTalk() {
  if (linkState !== "online") return showNotice("not_listening");
  clearTimeout(tail);
  press(hold, (isHeld = true));
  follow();
}

function endTalk() {
  if (!isPressed(hold)) return;
  press(hold, false);
  if (microphone.state === "open") thinksUntilMs = performance.now() + THINKING_MS;
  else showNotice(running.hears ? "hold_longer" : "talk_absent");
  setTimeout(draw, THINKING_MS + 20);
  tail = setTimeout(() => {
    isHeld = false;
    microphone.mark(); // with the button up, so that the robot can tell the end from a stall
    follow();
  }, microphone.state === "open" ? TAIL_MS : 0);
  draw();
}

hold.onpointerdown = (event) => {
  hold.setPointerCapture(event.pointerId);
  beginTalk();
};
hold.onkeydown = (event) => event.key === " " && !event.repeat && beginTalk();
hold.onlostpointercapture = hold.onkeyup = hold.onblur = endTalk;
hold.oncontextmenu = (event) => event.preventDefault();
listen.onclick = () => {
  if (linkState !== "online" && !isPressed(listen)) return showNotice("not_listening");
  press(listen, !isPressed(listen));
  follow();
};
voice.onclick = () => {
  press(voice, !isPressed(voice));
  speaker.wake();
  speaker.hush();
  want("spoken", isPressed(voice));
  draw();
};

on("state", (now) => {
  const cutsSound = now !== "online" && microphone.state === "open";
  if (cutsSound) breaks++;
  if (now === "expired" || (cutsSound && isHeld)) giveUp(isHeld && "not_listening");
  follow();
});
on("hello", () => (hearing = ""));
on("hearing", (now) => {
  if (hearing === "thinking") thinksUntilMs = 0;
  hearing = now;
  draw();
});
on("running", (now) => {
  running = now;
  follow();
});
on("card", ({ id, heard }) => {
  if (heard.source !== "voice" || heardIds.has(id)) return;
  heardIds.add(id);
  thinksUntilMs = 0;
  draw();
});
on("spoken", (sentence) => isPressed(voice) && speaker.play(sentence));
inLanguage(draw);
