/** The Full screen button, and the option `view="slide"`. Both use the same large layout. */

import { lazy } from "../assets";
import { attempt, complain } from "../complaint";
import { messageOf, one } from "../dom";
import { feature } from "../element";

type Presenting = typeof import("../lazy/presenting");

feature((widget) => {
  const { element, root } = widget;
  const button = one(root, ".full-screen");
  let made: ReturnType<Presenting["presenter"]> | undefined;

  async function presenter() {
    const presenting = await lazy<Presenting>("presenting");
    made ??= presenting.presenter(widget);
    return made;
  }

  function followView(): void {
    const slide = element.look.view === "slide";
    if (slide === element.hasAttribute("data-slide")) return;
    element.toggleAttribute("data-slide", slide);
    presenter().then(
      ({ arrange }) => arrange(),
      (error) => {
        element.removeAttribute("data-slide");
        complain(one(root, "footer"), messageOf(error));
      },
    );
  }

  // A browser grants full screen only for moments after a click, which a slow download can outlast.
  const prepare = () => lazy("presenting").catch(() => {}); // the click tries again, and reports
  button.addEventListener("pointerenter", prepare);
  button.addEventListener("focus", prepare);
  button.addEventListener("click", () => attempt(button, async () => (await presenter()).toggle()));
  element.addEventListener("lookchange", followView);
  followView();
});
