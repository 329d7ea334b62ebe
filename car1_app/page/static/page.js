// Joins the controls, the view and the log to the robot's WebSocket.
import { showAgenda } from "./agenda.js";
import { clamp } from "./camera.js";
import { byId, element, isPressed, press } from "./dom.js";
import { clearLog, redrawLog, showEntry } from "./log.js";
import { Microphone, Speaker } from "./sound.js";
import { language, nameOfLanguage, nextLanguage, setLanguage, setTexts, text, wordFor } from "./texts.js";
import { View } from "./view.js";

const RECONNECT_MS = 1000;
const NOTICE_MS = 8000;

let socket;
let examples = {}; // by language, then by skill
let hearing = "";
let spot = null;

const isOnline = () => socket.readyState === WebSocket.OPEN;
const view = new View(byId("view"), byId("labels"), showSpot);
const speaker = new Speaker();
const microphone = new Microphone((sound) => isOnline() && socket.send(sound));

// Nothing is kept for later: a command that arrived long after it was given would be a surprise.
function ask(request) {
  if (isOnline()) socket.send(JSON.stringify(request));
  else showNotice(text("not_sent"));
  return isOnline();
}

const say = (sentence) => ask({ do: "say", text: sentence });

function showNotice(message) {
  const notices = byId("notices");
  [...notices.children].filter((old) => old.textContent === message).forEach((old) => old.remove());
  const notice = notices.appendChild(element("p", "", message));
  setTimeout(() => notice.remove(), NOTICE_MS);
}

function showStatus() {
  const listening = [byId("hold"), byId("listen")].some(isPressed);
  const heard = isPressed(byId("hold")) && hearing === "asleep" ? "awake" : hearing;
  const online = listening && heard ? wordFor("hearing", heard) : text("online");
  byId("status").textContent = isOnline() ? online : text("offline", "…");
  byId("status").classList.toggle("offline", !isOnline());
}

function showLanguage() {
  byId("language").textContent = nameOfLanguage(nextLanguage());
  const buttons = Object.values(examples[language] ?? {}).map(([example]) => element("button", "", example));
  buttons.forEach((button) => (button.onclick = () => say(button.textContent)));
  byId("examples").replaceChildren(...buttons);
  showStatus();
  redrawLog();
  showAgenda(say);
  view.redraw();
}

function showSpot(at, xPx, yPx) {
  const [form, stage] = [byId("spot"), byId("stage")];
  spot = at && { x: Number(at[0].toFixed(2)), y: Number(at[1].toFixed(2)) };
  form.hidden = !spot;
  form.reset();
  view.showSpot(at);
  if (!spot) return;
  byId("spot-where").textContent = `(${spot.x}, ${spot.y})`;
  // Clear of the pointer, so that a double click cannot press a button.
  const fitsBelow = yPx + form.offsetHeight + 22 < stage.clientHeight;
  form.style.left = `${clamp(xPx - form.offsetWidth / 2, 6, stage.clientWidth - form.offsetWidth - 6)}px`;
  form.style.top = `${fitsBelow ? yPx + 16 : yPx - form.offsetHeight - 30}px`;
}

async function setMicrophone(modes) {
  const now = await microphone.set(modes).catch(() => showNotice(text(isSecureContext ? "no_microphone" : "needs_https")));
  press(byId("hold"), Boolean(now?.held));
  press(byId("listen"), Boolean(now?.handsFree));
  showStatus();
}

const handlers = {
  hello(texts) {
    clearLog();
    setTexts(texts);
    showLanguage();
    if (!view.painter) showNotice(text("no_webgl"));
    ask({ do: "voice", wanted: isPressed(byId("voice")) });
  },
  examples(sent) {
    examples = sent;
    showLanguage();
  },
  hearing(state) {
    hearing = state;
    showStatus();
  },
  entry: showEntry,
  notice: showNotice,
  agenda: (agenda) => showAgenda(say, agenda),
  alarm: (words) => Object.assign(byId("alarm"), { textContent: words, hidden: false, onclick: () => (byId("alarm").hidden = true) }),
  home: (home) => view.showHome(home),
  moving: (moving) => view.showMoving(moving),
  places: (places) => view.showPlaces(places),
  path: (points) => view.showPath(points),
  spoken: (sentence) => isPressed(byId("voice")) && speaker.play(sentence),
};

function connect() {
  socket = new WebSocket(new URL("live", location.href.replace(/^http/, "ws")));
  socket.onmessage = (message) => {
    const { kind, data } = JSON.parse(message.data);
    handlers[kind](data);
  };
  socket.onclose = () => {
    showStatus();
    setTimeout(connect, RECONNECT_MS);
  };
}

function stop() {
  ask({ do: "stop" });
  speaker.hush();
}

// On the way down, which is sooner than a click; a click with no pointer comes from the keyboard.
byId("stop").onpointerdown = stop;
byId("stop").onclick = (event) => event.detail === 0 && stop();
addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && !event.isComposing && stop());

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  if (ask({ do: "say", text: byId("sentence").value })) event.target.reset();
};
byId("go").onclick = () => ask({ do: "go", ...spot }) && showSpot(null);
byId("spot").onsubmit = (event) => {
  event.preventDefault();
  if (ask({ do: "name", name: byId("spot-name").value, ...spot })) showSpot(null);
};
byId("language").onclick = () => {
  setLanguage(nextLanguage());
  localStorage.setItem("language", language);
  showLanguage();
};
byId("follow").onclick = ({ target }) => {
  press(target, !isPressed(target));
  view.follow(isPressed(target));
};
byId("voice").onclick = ({ target }) => {
  press(target, !isPressed(target));
  speaker.wake();
  speaker.hush();
  ask({ do: "voice", wanted: isPressed(target) });
};
byId("listen").onclick = ({ target }) => setMicrophone({ handsFree: !isPressed(target) });

const hold = byId("hold");
hold.onpointerdown = (event) => {
  hold.setPointerCapture(event.pointerId);
  setMicrophone({ held: true });
};
hold.onkeydown = (event) => event.key === " " && !event.repeat && setMicrophone({ held: true });
hold.onlostpointercapture = hold.onkeyup = hold.onblur = () => setMicrophone({ held: false });
hold.oncontextmenu = (event) => event.preventDefault();

connect();
