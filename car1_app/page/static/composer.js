// The command box. ↑ and ↓ go through what was typed before, and typing anywhere on the page goes into it.
import { clamp } from "./camera.js";
import { byId } from "./dom.js";
import { orderAndWatch } from "./panels.js";

const MAX_LINES = 50;
const box = byId("sentence");
const hasMouse = !matchMedia("(pointer: coarse)").matches; // on a phone, focus raises a keyboard over the robot
let lines = JSON.parse(localStorage.getItem("history")) ?? []; // the latest first
let recalled = -1;
let draft = "";

byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const sentence = box.value.trim();
  box.value = "";
  if (hasMouse) box.focus();
  else box.blur();
  if (!sentence) return;
  const taken = orderAndWatch({ do: "say", text: sentence });
  [lines, recalled] = [[sentence, ...lines.filter((line) => line !== sentence)].slice(0, MAX_LINES), -1];
  localStorage.setItem("history", JSON.stringify(lines));
  if (!(await taken)) box.value ||= sentence;
};

box.onkeydown = (event) => {
  const back = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!back || event.isComposing) return;
  event.preventDefault();
  if (recalled < 0) draft = box.value;
  recalled = clamp(recalled + back, -1, lines.length - 1);
  box.value = lines[recalled] ?? draft;
};

addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
  if (/^\S$/u.test(key) && !(ctrlKey || metaKey || altKey) && target.localName !== "input") box.focus();
});
if (hasMouse) box.focus();
