// The page's words, which the robot sends for every language.
let tables = {};
export let language = "en";

export const text = (key, otherwise = key) => tables[language]?.[key] ?? otherwise;
export const wordFor = (kind, code) => text(`${kind}_${code}`, code);

export function nextLanguage() {
  const all = Object.keys(tables);
  return all[(all.indexOf(language) + 1) % all.length];
}

export const nameOfLanguage = (other) => tables[other].language;

export function setTexts(sent) {
  tables = sent;
  const wanted = [localStorage.getItem("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  setLanguage(wanted.find((one) => one in tables) ?? language);
}

export function setLanguage(chosen) {
  language = document.documentElement.lang = chosen;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = text(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = node.placeholder = text(node.dataset.label);
  }
}
