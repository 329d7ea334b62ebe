// A card for each sentence: what was heard, what was made of it, and how each goal went.
import { byId, element } from "./dom.js";
import { text, wordFor } from "./texts.js";

const MAX_CARDS = 100;
const cards = new Map(); // by the utterance's id: its entry and its element
const changed = new Set();

const milliseconds = (ms) => (ms >= 1000 ? seconds(ms / 1000) : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`);
const seconds = (s) => `${s.toFixed(1)} s`;
const joined = (...parts) => parts.filter(Boolean).join(" · ");
const spaced = (data) => JSON.stringify(data, null, 1).replace(/([[{])\n */g, "$1").replace(/\n *([\]}])/g, "$1").replace(/\n */g, " ");

function stages({ heard, turn, took_s }) {
  const stage = (className, ...parts) => element("span", className, joined(...parts));
  return [
    heard.source && stage("", wordFor("source", heard.source), heard.speaker, heard.recognised_ms && milliseconds(heard.recognised_ms)),
    turn && stage("", wordFor("made_by", turn.made_by), milliseconds(turn.understood_ms)),
    turn && stage(turn.kind, wordFor("verdict", turn.kind)),
    !turn && took_s === null && stage("", text("thinking")),
    took_s >= 0.1 && stage("", text("in_all"), seconds(took_s)),
  ];
}

function goalRow(goal, status) {
  const { state, progress, ...measures } = goal.feedback;
  const running = goal.took_s === null;
  const bar = element("progress", running ? "" : status);
  if (!running || typeof progress === "number") bar.value = status === "succeeded" && !running ? 1 : (progress ?? 0);
  const live = Object.entries(measures).map(([name, value]) => {
    const shown = typeof value === "number" ? value.toFixed(1) : value;
    return text(`feedback_${name}`, `${name} {}`).replace("{}", () => shown);
  });
  const accepted = goal.accepted_ms !== null && `${text("accepted_in")} ${milliseconds(goal.accepted_ms)}`;
  const detail = running ? joined(state && wordFor("state", state), ...live) : joined(accepted, seconds(goal.took_s));
  return element("div", "goal", element("b", "", goal.intent), element("span", "", detail), bar);
}

function intentBlock(entry, intent, index) {
  const result = entry.results[index];
  const goals = entry.goals.filter((goal) => goal.index === index);
  // An intent's next goal starts only when the one before has succeeded.
  const rows = goals.map((goal) => goalRow(goal, goal === goals.at(-1) ? (result?.status ?? "aborted") : "succeeded"));
  const outcome = result && joined(wordFor("status", result.skipped ? "skipped" : result.status), wordFor("reason", result.error));
  return element("div", "intent", element("code", "", spaced(intent)), ...rows, result && element("p", `result ${result.status}`, outcome));
}

function draw({ entry, card }) {
  const parts = [
    element("h3", "", entry.heard.text || text("ready_intents")),
    element("div", "stages", ...stages(entry)),
    ...entry.model_messages.map((message) => element("code", "", `${message.role}: ${message.content}`)),
    ...(entry.turn?.intents ?? []).map((intent, index) => intentBlock(entry, intent, index)),
    ...entry.pictures.map((jpeg) => Object.assign(element("img", "picture"), { src: `data:image/jpeg;base64,${jpeg}`, alt: text("picture") })),
    ...entry.replies.map((reply) => element("p", "reply", reply)),
  ];
  // Parts that have not changed stay, so that their text can be selected while a goal runs.
  parts.forEach((part, position) => {
    const old = card.children[position];
    if (!old) card.append(part);
    else if (!old.isEqualNode(part)) old.replaceWith(part);
  });
}

// Feedback can come faster than a slow phone lays it out, so cards are drawn once a frame.
function drawChanged() {
  const isNew = [...changed].some(({ card }) => !card.hasChildNodes());
  changed.forEach(draw);
  changed.clear();
  byId("welcome").hidden = cards.size > 0;
  if (isNew) byId("log").scrollTop = byId("log").scrollHeight;
}

function drawSoon(shown) {
  if (!changed.size) requestAnimationFrame(drawChanged);
  changed.add(shown);
}

function remove(id) {
  cards.get(id).card.remove();
  changed.delete(cards.get(id));
  cards.delete(id);
}

export function showEntry(entry) {
  if (!cards.has(entry.id)) cards.set(entry.id, { card: byId("entries").appendChild(element("article", "entry")) });
  drawSoon(Object.assign(cards.get(entry.id), { entry }));
  if (cards.size > MAX_CARDS) remove(cards.keys().next().value);
}

export const redrawLog = () => cards.forEach(drawSoon);

export function clearLog() {
  [...cards.keys()].forEach(remove);
  byId("welcome").hidden = false;
}
