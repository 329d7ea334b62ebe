// What the robot's camera sees. An old picture is never left standing as if it were live.
import { byId, isPressed, jpegUrl, press } from "./dom.js";
import { on, want } from "./link.js";
import { inLanguage, text } from "./texts.js";

const STALE_MS = 3000;
const [picture, caption] = byId("camera").children;
let problem = { key: "" };
let timer = 0;

function show(key, cause = "") {
  problem = { key, cause };
  picture.hidden = Boolean(key);
  draw();
  clearTimeout(timer);
  if (key !== "no_picture") timer = setTimeout(show, STALE_MS, "no_picture");
}

const draw = () => (caption.textContent = [text(problem.key), problem.cause].filter(Boolean).join(" "));

byId("show-camera").onclick = ({ currentTarget: toggle }) => {
  press(toggle, !isPressed(toggle));
  byId("camera").hidden = !isPressed(toggle);
  want("camera", isPressed(toggle));
  show("awaiting_picture");
};
on("camera", ({ jpeg, cause }) => {
  if (jpeg) picture.src = jpegUrl(jpeg);
  show(jpeg ? "" : "no_picture", cause);
});
inLanguage(draw);
