// Draws a Plot of core/results/plot.hpp.

const SERIES_COLOURS = "#2858a8 #e0701a #2a8f6a #c73a6c #7a55b5 #8a6238 #22a7c4 #9a9a1c #6d7882 #1d2730".split(" ");

function datasetOf(series, place, plot) {
  const colour = SERIES_COLOURS[place % SERIES_COLOURS.length];
  const y = series.y.map((value) => (plot.isLogarithmic && value <= 0 ? null : value));
  return {
    type: series.style === "bars" ? "bar" : "line",
    label: series.name,
    data: plot.categories.length > 0 ? y : y.map((value, k) => ({ x: series.x[k], y: value })),
    showLine: series.style === "line",
    pointRadius: series.style === "dots" ? 3 : 0,
    pointHitRadius: 5,
    borderWidth: series.style === "line" ? 2 : 0,
    maxBarThickness: 70,
    borderColor: colour,
    backgroundColor: colour,
  };
}

function drawPlot(parent, plot) {
  const canvas = element("canvas");
  const frame = element("div", { className: "plot" }, canvas);
  parent.append(element("figure", {}, element("figcaption", {}, plot.title), frame));
  const axis = (type, text) => ({ type, title: { display: text !== "", text } });
  const x = axis(plot.categories.length > 0 ? "category" : "linear", plot.xLabel);
  const y = axis(plot.isLogarithmic ? "logarithmic" : "linear", plot.yLabel);
  const isDecade = (value) => Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
  y.ticks = { callback: (value) => (plot.isLogarithmic && !isDecade(value) ? null : inWords(value)) };
  if (x.type === "linear") x.ticks = { callback: inWords };
  const label = ({ dataset, parsed }) => `${dataset.label}: ${inWords(parsed.y)}`;
  new Chart(canvas, {
    data: { labels: plot.categories, datasets: plot.series.map((series, k) => datasetOf(series, k, plot)) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: { x, y },
      plugins: {
        legend: { display: plot.series.length > 1, labels: { boxWidth: 12 } },
        tooltip: { callbacks: { label } },
      },
    },
  });
}
