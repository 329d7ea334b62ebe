// Joins the view and the page's other parts to the link.
import "./cards.js";
import "./composer.js";
import { byId, isPressed, press } from "./dom.js";
import "./eyes.js";
import { connect, on, state } from "./link.js";
import { showNotice } from "./notices.js";
import { Spot } from "./spot.js";
import { watchStop } from "./stop.js";
import { speaker } from "./talk.js";
import { inLanguage, switchLanguage, text } from "./texts.js";
import { View } from "./view.js";

const view = new View(byId("view"), (...tap) => spot.tap(...tap));
const spot = new Spot(view);

function showLink() {
  const isDown = !["online", "connecting"].includes(state);
  byId("status").textContent = text(isDown ? "offline" : state);
  byId("link-state").textContent = isDown ? text(`link_${state}`) : "";
  document.body.classList.toggle("offline", isDown);
}

function follow(following) {
  press(byId("follow"), following);
  view.follow(following);
}

on("state", showLink);
on("hello", () => view.showPath([])); // the robot sends it again if it still holds
on("home", (home) => view.showHome(home));
on("moving", (moving) => view.showMoving(moving));
on("places", (places) => view.showPlaces(places));
on("path", (points) => view.showPath(points));
on("alarm", (words) => {
  byId("alarm").lastChild.textContent = words;
  byId("alarm").hidden = false;
});

byId("alarm").onclick = () => (byId("alarm").hidden = true);
byId("language").onclick = switchLanguage;
byId("follow").onclick = () => follow(!isPressed(byId("follow")));
byId("reset-view").onclick = () => {
  view.camera.reset();
  follow(false);
};
watchStop(() => {
  speaker.hush();
  spot.close();
});
inLanguage(showLink);
inLanguage(() => view.redraw());
if (!view.painter) showNotice("no_webgl");
connect();
