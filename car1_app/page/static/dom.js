// Strings become text nodes here and nowhere else, so nothing that was said is ever read as markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export const byId = (id) => document.getElementById(id);
export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
export const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);
export const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
export const button = (className, label, onclick) => Object.assign(element("button", className, label), { onclick });
export const jpegUrl = (base64) => `data:image/jpeg;base64,${base64}`;
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
