/** Draws a chart with plotly.js, exactly over its still, in the colours of the still's CSS. */

import Plotly from "plotly.js-basic-dist-min";
import { all, make, one } from "../dom";
import type { Chart, Series } from "../types";

/** Plotly cannot read CSS variables, so each colour is looked up on a hidden element. */
function colourOf(panel: HTMLElement, style: string): string {
  const probe = panel.appendChild(make("span", { className: style, hidden: true }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

type Trace = Partial<Plotly.PlotData>;

function line(series: Series, colour: string): Trace {
  const has = (modifier: string) => series.style.split(" ").includes(modifier);
  return {
    x: series.x,
    y: series.y,
    name: series.name,
    mode: "lines",
    opacity: has("soft") ? 0.5 : 1,
    line: {
      color: colour,
      width: has("thin") ? 1 : has("thick") ? 3 : 2,
      dash: has("dashed") ? "dash" : has("dotted") ? "dot" : "solid",
    },
    hovertemplate: `%{fullData.name}<br>%{y:,.1f} at %{x:,}<extra></extra>`,
  };
}

function band({ x, band: edges }: Series, colour: string): Trace[] {
  if (!edges) return [];
  const outline = { x: [...x, ...x.toReversed()], y: [...edges[0], ...edges[1].toReversed()] };
  return [
    {
      ...outline,
      fill: "toself",
      fillcolor: colour,
      opacity: 0.17,
      mode: "none",
      hoverinfo: "skip",
    },
  ];
}

export function draw(
  root: ShadowRoot,
  panel: HTMLElement,
  chart: Chart,
  visible: (group: string) => boolean,
): void {
  const holder = one<Plotly.PlotlyHTMLElement>(panel, ".zoomable");
  const scale = panel.offsetWidth / 340; // unchanged by the full-screen view's magnifying
  const [l, r, t, b] = chart.margins.map((pixels) => pixels * scale) as number[];
  const shown = chart.series.filter((series) => visible(series.group));
  const axis = ({ range }: Chart["x"]) => ({
    range: [...range],
    zeroline: false,
    automargin: false,
  });
  const layout = {
    margin: { l, r, t, b },
    xaxis: { ...axis(chart.x), showgrid: false },
    yaxis: { ...axis(chart.y), gridcolor: colourOf(panel, "grid") },
    font: { color: colourOf(panel, "muted"), size: 11 * scale, family: "system-ui, sans-serif" },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    showlegend: false,
    hovermode: "closest",
    // On a touch screen a drag must still scroll the page; the buttons zoom.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    uirevision: "kept",
    modebar: {
      bgcolor: "transparent",
      color: colourOf(panel, "muted"),
      activecolor: colourOf(panel, "ink"),
    },
  } as const;
  const config = {
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
    responsive: true,
    displayModeBar: true,
    modeBarButtons: [["zoomIn2d", "zoomOut2d", "pan2d", "resetScale2d"]],
  };
  const data = [band, line].flatMap((layer) =>
    shown.flatMap((series) => layer(series, colourOf(panel, series.style))),
  );
  holder.hidden = false;
  holder.addEventListener("mousemove", keepTarget);
  adoptStyles(root);
  // Plotly zooms back out to the first axes that it drew, so other axes need a new plot.
  const axes = JSON.stringify([chart.x, chart.y]);
  if (holder.dataset.axes !== axes) clear(holder);
  holder.dataset.axes = axes;
  Plotly.react(holder, data, layout as Partial<Plotly.Layout>, config as Partial<Plotly.Config>);
  holder.removeAllListeners("plotly_relayout");
  holder.removeAllListeners("plotly_relayouting");
  holder.on("plotly_relayouting", () => {
    if (holder.layout.dragmode === "pan") holder.classList.add("zoomed");
  });
  holder.on("plotly_relayout", () => followZoom(panel, chart, holder.layout));
  followZoom(panel, chart, holder.layout);
}

/** After a redraw Plotly hovers by the last event's target, which a shadow root hides by then. */
function keepTarget(event: Event): void {
  Object.defineProperty(event, "target", { value: event.target });
}

/** Forgets a plot, and with it the reader's zoom. */
export const clear = Plotly.purge;

/** In a zoomed chart, each of the still's labels stands where its line leaves the picture. */
function followZoom(panel: HTMLElement, chart: Chart, layout: Partial<Plotly.Layout>): void {
  const ranges = [layout.xaxis?.range, layout.yaxis?.range];
  const [[, right], [low, high]] = ranges as [[number, number], [number, number]];
  const zoomed = String(ranges) !== String([chart.x.range, chart.y.range]);
  one(panel, ".zoomable").classList.toggle("zoomed", zoomed);
  const [, , top = 0, below = 0] = chart.margins;
  const bottom = one<SVGSVGElement>(panel, "svg").viewBox.baseVal.height - below;
  const named = chart.series.filter((series) => series.label);
  const labels = all<SVGTextElement>(panel, "[data-series] > text");
  const places = named.map(({ x, y }, i) => {
    const label = labels[i] as SVGTextElement;
    const share = ((y[x.findLastIndex((each) => each <= right)] ?? low) - low) / (high - low);
    return { label, wanted: bottom + (top - bottom) * Math.min(Math.max(share, 0), 1) };
  });
  let free = top + 10; // clear of the buttons
  for (const { label, wanted } of places.sort((a, b) => a.wanted - b.wanted)) {
    const y = Math.max(wanted, free);
    label.style.translate = zoomed ? `0 ${y + 4 - Number(label.getAttribute("y"))}px` : "";
    if (!label.closest(".hidden")) free = y + 14;
  }
}

/** Plotly writes its rules into the document, where a shadow root does not see them. */
function adoptStyles(root: ShadowRoot): void {
  if (root.adoptedStyleSheets.length) return;
  const sheet = new CSSStyleSheet();
  for (const style of document.querySelectorAll<HTMLStyleElement>('[id^="plotly.js-style"]')) {
    for (const rule of style.sheet?.cssRules ?? [])
      sheet.insertRule(rule.cssText, sheet.cssRules.length);
  }
  root.adoptedStyleSheets = [sheet];
}
