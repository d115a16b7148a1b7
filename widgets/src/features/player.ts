/** Plays, steps and scrubs the `time` parameter. */

import { one, setText } from "../dom";
import { feature } from "../element";

const LONGEST_TICK_S = 0.1; // a slow run plays slower rather than in jumps

feature(({ element, root, model, watch }) => {
  const player = root.querySelector(".player");
  if (!player) return;
  const scrubber = one<HTMLInputElement>(player, "[name=time]");
  const speed = one<HTMLSelectElement>(player, "select");
  const button = one(player, ".play");
  const clock = one(player, ".clock");
  const stride = Number(scrubber.dataset.stride);
  // Where networks train, "end" may name a recording, so the reader's own run ends at a number.
  const trains = Boolean(model.frame.recorded);

  const timeline = () => model.frame.timeline ?? [0, 0];
  const simulating = () => model.frame.progress < 1 && model.state === "live";
  let playing: symbol | undefined;
  let asked = ""; // the time that `play` last set: any other means that someone took over
  let laboured = false; // the last tick needed new computing

  function go(time: number): void {
    const last = timeline()[1];
    asked = time >= last && !trains ? "end" : String(Math.min(Math.max(0, Math.floor(time)), last));
    model.change({ time: asked });
  }

  /** Where the reader has asked to be, which a run may still be catching up with. */
  function position(): number {
    const time = Number(model.wanted.time);
    return Number.isNaN(time) ? timeline()[1] : Math.min(time, timeline()[1]);
  }

  async function play(): Promise<void> {
    const me = Symbol();
    playing = me;
    let time = position() < timeline()[1] ? position() : 0;
    go(time);
    for (let last = performance.now(); playing === me && time < timeline()[1];) {
      const from = timeline()[0];
      laboured = false;
      await model.finished().catch(() => pause());
      const now = await new Promise<number>(requestAnimationFrame);
      if (playing !== me || !element.isConnected) break;
      const seconds = Math.max(now - last, 0) / 1000;
      const rate = Number(speed.value);
      time += rate * Math.min(seconds, LONGEST_TICK_S);
      // Training that cannot keep up with the speed runs on freely, and draws itself as it goes.
      const trained = timeline()[0] - from;
      const behind = laboured && seconds > LONGEST_TICK_S / 2 && trained < rate * seconds;
      if (trains && trained > 0 && behind) time = timeline()[1];
      last = now;
      if (String(Math.floor(time)) !== asked) go(time);
    }
    if (playing === me) playing = undefined;
    show();
  }

  function pause(): void {
    playing = undefined;
    if (simulating()) go(timeline()[0]);
    show();
  }

  function show(): void {
    if (model.wanted.time !== asked) playing = undefined;
    laboured ||= simulating();
    const [now, last] = timeline();
    scrubber.max = String(last);
    scrubber.value = String(scrubber.matches(":active") || !simulating() ? position() : now);
    setText(clock, `${now.toLocaleString("en")} of ${last.toLocaleString("en")}`);
    setText(button, playing || simulating() ? "Pause" : "Play");
  }

  function jump(time: number): void {
    playing = undefined;
    go(time);
  }

  const shown = () => (simulating() ? timeline()[0] : position());
  button.addEventListener("click", () => (playing || simulating() ? pause() : play()));
  one(player, ".back").addEventListener("click", () => jump(shown() - stride));
  one(player, ".forward").addEventListener("click", () => jump(shown() + stride));
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  watch(show);
});
