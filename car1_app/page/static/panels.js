// The tabs beside the conversation: sentences to try, and what the robot has been taught.
import { button, byId, element, isPressed, press } from "./dom.js";
import { on } from "./link.js";
import { order } from "./notices.js";
import { inLanguage, language, text } from "./texts.js";

const FIRST_EXAMPLES = 5;
const SECTIONS = ["schedules", "keep_out", "routines", "places"];
const tabs = [...document.querySelectorAll("[role=tab]")];
let examples = {}; // by language
let lists = { rows: {}, problem: "" }; // rows by language and section; null if another machine has them

function select(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

// Gives a command, and turns to the conversation, where its card will be.
export function orderAndWatch(message) {
  select(byId("tab-log"));
  return order(message);
}

function drawExamples() {
  const chips = (sentences) => sentences.map((sentence) => button("", sentence, () => orderAndWatch({ do: "say", text: sentence })));
  byId("examples").replaceChildren(...chips(examples[language] ?? []));
  byId("first-examples").replaceChildren(...chips(examples[language]?.slice(0, FIRST_EXAMPLES) ?? []));
}

// It takes two presses, since nothing brings a deleted thing back.
function deleteButton(section, name) {
  const arm = (isArmed) => {
    press(made, isArmed);
    made.textContent = text(isArmed ? "really_delete" : "delete");
  };
  const made = button("delete", "", ({ detail: clicks }) => {
    if (!isPressed(made)) arm(true);
    else if (clicks < 2) order({ do: "delete", section, name });
  });
  made.onblur = () => arm(false);
  arm(false);
  return made;
}

function row(section, { name, title, detail, can_delete }) {
  const use = {
    places: button("", text("visit"), () => orderAndWatch({ do: "visit", location: name })),
    routines: button("", text("run"), () => orderAndWatch({ do: "say", text: name })),
  }[section];
  return element("li", "", element("span", "", title, detail && element("small", "", detail)), can_delete && deleteButton(section, name), use);
}

function drawLists() {
  const rowsOf = (section) => lists.rows?.[language]?.[section] ?? [];
  const emptyLast = [...SECTIONS].sort((one, other) => !rowsOf(one).length - !rowsOf(other).length);
  const sections = emptyLast.flatMap((section) => {
    const rows = rowsOf(section).map((one) => row(section, one));
    const content = rows.length ? element("ul", section, ...rows) : element("p", "", text(`no_${section}`));
    return [element("h2", "", text(`list_${section}`)), content];
  });
  const problem = lists.problem ? [element("h2", "", text("lists_unreadable")), element("p", "", lists.problem)] : [];
  byId("lists").replaceChildren(...(lists.rows ? [...problem, ...sections] : [element("p", "", text("lists_elsewhere"))]));
}

for (const tab of tabs) tab.onclick = () => select(tab);
on("examples", (sent) => {
  examples = sent;
  drawExamples();
});
on("lists", (sent) => {
  lists = sent;
  drawLists();
});
inLanguage(drawExamples);
inLanguage(drawLists);
