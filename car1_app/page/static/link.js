// The WebSocket to the robot. An open socket proves nothing, so the page is connected only while beats come: open_page.py.
import { sleep } from "./dom.js";
import { language } from "./texts.js";

export const SILENT_MS = 1400;
const LAPSES_AFTER_MS = 3000; // as in open_page.py
const GIVE_UP_MS = 10000; // on a silent socket, for a new one
const RECONNECT_MS = 500;
const TRY_AGAIN_LATER = 1013;

const handlers = new Map(); // by the kind of message; "state" is the link's own
const unanswered = new Map(); // by a request's id, who waits for its answer
const streams = new Set();
let socket = null;
let lastId = 0;
let timers = [];
export let state = "connecting"; // then online, offline, full or expired
export let seenS = 0; // the latest beat

export const on = (kind, handler) => handlers.set(kind, [...(handlers.get(kind) ?? []), handler]);
const tell = (kind, data) => handlers.get(kind)?.forEach((handler) => handler(data));

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(ArrayBuffer.isView(message) ? message : JSON.stringify(message));
}

// Resolves with the robot's answer, however late. It has a `refusal` if the request was not carried out.
export function request(message) {
  send({ ...message, id: ++lastId });
  return new Promise((resolve) => unanswered.set(lastId, resolve));
}

// Nothing is kept for later: a command that arrived long after it was given would be a surprise.
export async function command(message) {
  if (state !== "online") return { refusal: "not_sent" };
  const silence = sleep(LAPSES_AFTER_MS).then(() => ({ refusal: "no_answer" }));
  return Promise.race([request({ ...message, language, seen_s: seenS }), silence]);
}

export function want(stream, wanted) {
  streams[wanted ? "add" : "delete"](stream);
  send({ do: "want", streams: [...streams] });
}

function setState(now) {
  if (now !== state) tell("state", (state = now));
}

function expectBeat() {
  timers.forEach(clearTimeout);
  // A second, short wait lets a beat in that came while this page itself was busy.
  const doubt = () => timers.push(setTimeout(() => setState("offline"), 100));
  timers = [setTimeout(doubt, SILENT_MS), setTimeout(() => reconnect("offline"), GIVE_UP_MS)];
}

// A socket that fails does not say why, so a file is asked for first. That also spares Firefox's growing delays.
export async function connect() {
  const answer = await fetch("icon.svg", { signal: AbortSignal.timeout(GIVE_UP_MS) }).catch(() => null);
  if ([403, 404].includes(answer?.status)) return setState("expired");
  if (!answer?.ok) return reconnect("offline");
  socket = new WebSocket(new URL("live", location.href.replace(/^http/, "ws")));
  socket.onopen = () => send({ do: "want", streams: [...streams] });
  socket.onclose = ({ code }) => reconnect(code === TRY_AGAIN_LATER ? "full" : "offline");
  socket.onmessage = (message) => {
    const { kind, data } = JSON.parse(message.data);
    tell(kind, data);
  };
  expectBeat();
}

function reconnect(stateMeanwhile) {
  timers.forEach(clearTimeout);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = null;
  unanswered.clear();
  setState(stateMeanwhile);
  setTimeout(connect, RECONNECT_MS);
}

on("beat", (timeS) => {
  seenS = timeS;
  send({ do: "beat" });
  expectBeat();
  setState("online");
});

on("answer", (answer) => {
  unanswered.get(answer.id)?.(answer);
  unanswered.delete(answer.id);
});
