/** Says what Python is doing, what was refused, and, to a screen reader, what changed. */

import { one, setText } from "../dom";
import { feature } from "../element";
import type { Model } from "../model";

const QUIET_MS = 700; // a drag is announced once, when it has settled

function describe({ state, frame, engine, spec }: Model): string {
  if (state === "loading") {
    const percent = Math.floor(100 * engine.python.progress);
    return percent < 99 ? `Downloading Python: ${percent}%` : "Starting Python…";
  }
  if (state === "error") return "Python is not running";
  if (state === "still") return spec.complete ? "Recorded runs" : "Still figure: touch to start";
  if (frame.progress < 1) return `Computing: ${Math.floor(100 * frame.progress)}%`;
  if (frame.recorded) return "Recorded; Play trains it here";
  if (spec.complete) return "Recorded runs";
  return spec.recorded ? "Recorded data, drawn by numpy" : "Live: numpy in your browser";
}

feature(({ root, model, watch }) => {
  const progress = one<HTMLProgressElement>(root, "progress");
  const status = one(root, ".status");
  const problems = one(root, ".problems");
  const failure = one(root, ".failure");
  const badge = one(root, ".placeholder");
  const caption = one(root, ".caption span");
  const spoken = one(root, ".spoken");
  one(failure, "button").addEventListener("click", () => model.start());

  let announced = model.frame.summary;
  let timer = 0;
  const announce = () => {
    if (announced === model.frame.summary) return;
    announced = model.frame.summary;
    setText(spoken, announced);
  };

  watch(() => {
    const { state, frame } = model;
    setText(status, describe(model));
    progress.hidden = state !== "loading" && frame.progress === 1;
    progress.value = state === "loading" ? model.engine.python.progress : frame.progress;
    setText(problems, [...new Set(Object.values(model.problems))].join("\n"));
    failure.hidden = state !== "error";
    setText(one(failure, "span"), state === "error" ? model.failure : "");
    badge.hidden = !model.placeholder;
    setText(badge, model.placeholder ? `Placeholder, showing ${frame.caption}` : "");
    setText(caption, frame.caption);
    clearTimeout(timer);
    if (frame.progress === 1) timer = window.setTimeout(announce, QUIET_MS);
  });
});
