// A card for each sentence: its steps in words, how each went, and the replies. The JSON and the times are a tap away.
import { button, byId, element, jpegUrl } from "./dom.js";
import { on, state } from "./link.js";
import { order } from "./notices.js";
import { inLanguage, language, text, textWith, wordFor } from "./texts.js";

const MAX_CARDS = 100;
const NEAR_END_PX = 8;
const log = byId("log");
const cards = new Map(); // by the utterance's id: its entry, its element, and whether its details are open
const changed = new Set();
let offer = ""; // the card that Yes and No would answer
let staysAtEnd = true;
let scrolledPx = 0;

const milliseconds = (ms) => (ms >= 1000 ? seconds(ms / 1000) : textWith("milliseconds", ms.toFixed(ms < 10 ? 1 : 0)));
const seconds = (s) => textWith("seconds", s.toFixed(1));
const joined = (...parts) => parts.filter(Boolean).join(" · ");
const spaced = (data) => JSON.stringify(data, null, 1).replace(/([[{])\n */g, "$1").replace(/\n *([\]}])/g, "$1").replace(/\n */g, " ");
const tag = (className, ...parts) => element("span", `tag ${className}`, joined(...parts));
const isOver = (entry) => entry.took_s !== null || entry.lost;

function heading(shown) {
  const { heard, turn } = shown.entry;
  const details = button("", text("details"), () => {
    shown.isOpen = !shown.isOpen;
    staysAtEnd &&= !shown.card.nextSibling;
    drawSoon(shown);
  });
  details.ariaExpanded = Boolean(shown.isOpen);
  const from = heard.source && !["page", "button"].includes(heard.source) && wordFor("source", heard.source);
  const origin = joined(from, heard.speaker, turn?.made_by === "model" && text("made_by_model"));
  return element("header", "", element("h3", "", heard.text || text("ready_intents")), origin && tag("", origin), details);
}

// What the goal is at: its own words if they say more than the step's, its state, and the measures that have words.
function progressOf(goal, words) {
  const { state: doing, progress, ...measures } = goal.feedback;
  const bar = element("progress", "");
  if (typeof progress === "number") bar.value = progress;
  const known = Object.entries(measures).filter(([name, value]) => text(`feedback_${name}`, "") && value > 0);
  const figures = known.map(([name, value]) => textWith(`feedback_${name}`, value.toFixed(1)));
  return [bar, element("small", "goal", joined(words, doing && wordFor("state", doing), ...figures))];
}

function step(entry, words, index) {
  const { goals, results } = entry;
  const result = results[index];
  const goal = goals.at(-1)?.index === index && goals.at(-1);
  const unfinished = entry.lost ? "interrupted" : state !== "online" ? "unknown" : goal ? "running" : "waiting";
  const status = result ? (result.skipped ? "skipped" : result.status) : unfinished;
  const isForLater = status === "succeeded" && entry.turn.intents[index].intent === "schedule";
  const outcome = joined(text(isForLater ? "status_scheduled" : `status_${status}`, ""), result && wordFor("reason", result.error));
  const goalWords = entry.words[language].goals.at(-1);
  const progress = status === "running" ? progressOf(goal, goalWords !== words && goalWords) : [];
  return element("div", `step ${status}`, element("p", "", element("span", "", words), outcome && element("small", "result", outcome)), ...progress);
}

function note(entry) {
  if (entry.lost) return text("lost");
  if (entry.turn) return "";
  if (isOver(entry)) return text("withdrawn");
  return text(state === "online" ? "thinking" : "status_unknown");
}

function offerButtons({ id }) {
  const answer = (word, className) => button(className, text(word), () => order({ do: word, card: id }));
  return id === offer ? [answer("yes", "primary"), answer("no", "")] : [];
}

function details({ heard, turn, took_s, goals, model_messages }) {
  const timeOf = (goal) => joined(goal.accepted_ms !== null && textWith("accepted_in", milliseconds(goal.accepted_ms)), goal.took_s !== null && seconds(goal.took_s));
  const stages = [
    heard.source && tag("", wordFor("source", heard.source), heard.recognised_ms && milliseconds(heard.recognised_ms)),
    turn && tag("", wordFor("made_by", turn.made_by), milliseconds(turn.understood_ms)),
    turn && tag(turn.kind, wordFor("verdict", turn.kind)),
    ...goals.map((goal) => tag("", goal.intent, timeOf(goal))),
    took_s >= 0.1 && tag("", textWith("in_all", seconds(took_s))),
  ];
  return [
    element("div", "stages", ...stages),
    ...model_messages.map((message) => element("code", "", `${message.role}: ${message.content}`)),
    ...(turn?.offer ?? turn?.intents ?? []).map((intent) => element("code", "intent", spaced(intent))),
  ];
}

function draw(shown) {
  const { entry, card, isOpen } = shown;
  const replies = entry.isAbandoned ? entry.replies.slice(0, -1) : entry.replies;
  const parts = [
    heading(shown),
    element("div", "", ...(entry.words[language]?.steps ?? []).map((words, index) => step(entry, words, index))),
    element("div", "", ...entry.pictures.map((jpeg) => Object.assign(element("img", "picture"), { src: jpegUrl(jpeg), alt: text("picture") }))),
    element("div", "", ...replies.map((reply) => element("p", "reply", reply))),
    element("p", "note", note(entry)),
    element("div", "offer", ...offerButtons(entry)),
    element("div", "details", ...(isOpen ? details(entry) : [])),
  ];
  // Parts that have not changed stay, so that they can be pressed and selected while a goal runs.
  parts.forEach((part, position) => {
    const old = card.children[position];
    if (!old) return card.append(part);
    if (old.isEqualNode(part)) return;
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(part);
    if (hadFocus) part.querySelector("button")?.focus({ preventScroll: true });
  });
}

// Feedback can come faster than a slow phone lays it out, so cards are drawn once a frame.
function drawSoon(shown) {
  if (!changed.size) requestAnimationFrame(drawChanged);
  changed.add(shown);
}

function drawChanged() {
  changed.forEach(draw);
  changed.clear();
  byId("welcome").hidden = cards.size > 0;
  keepAtEnd();
}

function keepAtEnd() {
  if (staysAtEnd && cards.size) log.scrollTop = log.scrollHeight;
  scrolledPx = log.scrollTop;
}

function showCard(entry) {
  if (!cards.has(entry.id)) {
    cards.set(entry.id, { card: byId("entries").appendChild(element("article", "entry")) });
    staysAtEnd = true;
  }
  // The client's last reply on a lost task is in English; the card has its own words for that.
  drawSoon(Object.assign(cards.get(entry.id), { entry: { ...entry, isAbandoned: entry.lost } }));
  if (cards.size > MAX_CARDS) {
    const [[id, oldest]] = cards;
    oldest.card.remove();
    changed.delete(oldest);
    cards.delete(id);
  }
}

const drawAll = () => cards.forEach(drawSoon);

on("card", showCard);
on("state", drawAll);
on("offer", (id) => {
  offer = id;
  drawAll();
});
// The cards stay over a restart. Those that the robot no longer knows will never end.
on("hello", ({ cards: known }) => {
  for (const { entry } of cards.values()) entry.lost ||= !isOver(entry) && !known.includes(entry.id);
  drawAll();
});
inLanguage(drawAll);

// Only a scroll upward leaves the end: cards also grow, and the log shrinks under a keyboard or a warning.
log.onscroll = () => {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
  staysAtEnd = isAtEnd || (staysAtEnd && log.scrollTop >= scrolledPx);
  scrolledPx = log.scrollTop;
};
const resized = new ResizeObserver(keepAtEnd);
[log, byId("entries")].forEach((box) => resized.observe(box));
