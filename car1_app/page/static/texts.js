// The page's words, in every language.
const tables = await (await fetch("texts.json")).json();
const listeners = [];
const wanted = [localStorage.getItem("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
export let language = wanted.find((one) => one in tables) ?? "en";

export const text = (key, otherwise = key) => tables[language][key] ?? otherwise;
export const textWith = (key, value) => text(key).replace("{}", () => value);
export const wordFor = (kind, code) => text(`${kind}_${code}`, code);

function nextLanguage() {
  const all = Object.keys(tables);
  return all[(all.indexOf(language) + 1) % all.length];
}

// `draw` is called now, and again whenever the language changes.
export function inLanguage(draw) {
  listeners.push(draw);
  draw();
}

export function switchLanguage() {
  language = nextLanguage();
  listeners.forEach((draw) => draw());
  localStorage.setItem("language", language);
}

inLanguage(() => {
  document.documentElement.lang = language;
  document.getElementById("language").textContent = tables[nextLanguage()].language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = text(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = node.placeholder = text(node.dataset.label);
    if (node.localName === "button") node.title = node.ariaLabel;
  }
});
