// The stored schedules and rules, each with a button that cancels it.
import { byId, element } from "./dom.js";
import { language, text } from "./texts.js";

let agenda = {}; // by language: [name, words] pairs. A schedule's name is its number, and a rule's is its place.

export function showAgenda(say, latest = agenda) {
  agenda = latest;
  const rows = (agenda[language] ?? []).map(([name, words]) => {
    const button = element("button", "", text("cancel"));
    button.onclick = () => say(text(/^\d+$/.test(name) ? "cancel_schedule" : "cancel_rule").replace("{}", () => name));
    return element("li", "", element("span", "", words), button);
  });
  byId("agenda").querySelector("ul").replaceChildren(...rows);
  byId("agenda").hidden = !rows.length;
}
