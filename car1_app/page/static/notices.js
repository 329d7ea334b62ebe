// Short messages over the view, each with any cause beneath. A press puts one away.
import { button, byId, element } from "./dom.js";
import { command, on } from "./link.js";
import { inLanguage, language, text } from "./texts.js";

const SHOWN_MS = 10000;
const MAX_SHOWN = 3;
let notices = [];

function draw() {
  const drawn = notices.map((notice) => {
    const box = button("", element("span", "", notice.words()), () => remove(notice));
    box.append(element("small", "", notice.cause));
    return box;
  });
  byId("notices").replaceChildren(...drawn);
}

function remove(notice) {
  notices = notices.filter((other) => other !== notice);
  draw();
}

function add(words, cause) {
  const notice = { words, cause };
  notices = [...notices.filter((old) => old.words() !== words()), notice].slice(-MAX_SHOWN);
  setTimeout(() => remove(notice), SHOWN_MS);
  draw();
}

export const showNotice = (key, cause = "") => add(() => text(key), cause);

// Gives a command, and says why if it was not carried out. Resolves with whether it was.
export async function order(message) {
  const { refusal, cause } = await command(message);
  if (refusal) showNotice(refusal, cause);
  return !refusal;
}

// Another program's notice has no words by language, only its text.
on("notice", ({ words, cause }) => (language in words ? add(() => words[language], cause) : add(() => cause)));
inLanguage(draw);
