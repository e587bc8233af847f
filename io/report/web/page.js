// Puts the views, their controls and the plots into the page.

const PLAYING_SECONDS = 6;

function slider(id, min, max, value) {
  return element("input", { id, type: "range", min, max, step: "any", value });
}

function choice(id, names) {
  return element("select", { id }, ...names.map((name) => element("option", {}, name)));
}

/** Only the arrival time is known for every instant; the other fields are those of the end. */
function timeControl(view, fields) {
  const { arrival } = view.picture;
  const [time, shown, play] = [slider("time", 0, 1, 1), element("output"), element("button", {}, "Play")];
  let frame;
  const set = (share) => {
    time.value = share;
    shown.value = arrival.inWords(share);
    view.showTime(share);
  };
  const stop = () => {
    cancelAnimationFrame(frame);
    frame = undefined;
    play.textContent = "Play";
  };
  const goTo = (share) => {
    fields.selectedIndex = view.picture.fields.indexOf(arrival);
    if (view.field !== arrival) view.show(arrival);
    set(share);
  };
  time.addEventListener("input", () => {
    stop();
    goTo(time.valueAsNumber);
  });
  fields.addEventListener("change", () => {
    stop();
    set(1);
  });
  play.addEventListener("click", () => {
    if (frame !== undefined) return stop();
    const start = performance.now() - (time.valueAsNumber % 1) * 1000 * PLAYING_SECONDS;
    const advance = () => {
      goTo(Math.min(1, (performance.now() - start) / (1000 * PLAYING_SECONDS)));
      if (time.valueAsNumber < 1) frame = requestAnimationFrame(advance);
      else stop();
    };
    play.textContent = "Stop";
    advance();
  });
  time.ariaLabel = "Time";
  set(1);
  return element("div", { className: "wide" }, play, time, shown);
}

function cutControl(view) {
  const across = choice("cut", ["none", "across x", "across y", "across z"]);
  const [level, shown] = [slider("level", -0.499, 0.499, 0), element("output")];
  const update = () => {
    const axis = across.selectedIndex > 0 ? across.selectedIndex - 1 : undefined;
    const placed = level.valueAsNumber * view.picture.sides[axis];
    level.disabled = axis === undefined;
    shown.value = level.disabled ? "" : view.picture.coordinateInWords(axis, placed);
    view.showCut(axis, placed);
  };
  across.addEventListener("change", update);
  level.addEventListener("input", update);
  level.ariaLabel = "Where to cut";
  update();
  return element("div", { className: "wide" }, element("label", {}, "Cut ", across), level, shown);
}

function marksControl(view) {
  const box = element("input", { id: "marks", type: "checkbox", checked: true });
  box.addEventListener("change", () => {
    view.marks.group.visible = box.checked;
    view.redraw();
  });
  return element("label", {}, box, "Marks");
}

function showPart(scene) {
  const [parent, picture] = [document.getElementById("part"), new Picture(scene.part)];
  const marks = scene.marks.filter((mark) => mark.kind !== "zone").map((mark) => placedMark(mark, picture));
  // Gravity is mostly along z, and so is a profile, which is better seen lying down.
  const view = new View(parent, picture, marks, firstGaze(picture, picture.arrival !== undefined));
  const fields = choice(
    "field",
    picture.fields.map((field) => field.heading),
  );
  fields.addEventListener("change", () => view.show(picture.fields[fields.selectedIndex]));
  const controls = element("div", { className: "controls" }, element("label", {}, "Colour by", fields));
  if (picture.arrival) controls.append(timeControl(view, fields));
  if (picture.bodySizes.length > 0) controls.append(cutControl(view));
  if (marks.length > 0) controls.append(marksControl(view));
  const hint = "Drag to turn, scroll to zoom, drag with the right button to move, and double-click to start again.";
  parent.append(controls, element("p", { className: "hint" }, hint));
}

function showOutlets(scene) {
  const picture = new Picture(scene.outlets);
  const caption = element("figcaption", {}, `${picture.fields[0].heading} at the outlet`);
  const figure = element("figure", { id: "outlets" }, caption);
  document.getElementById("plots").prepend(figure);
  const zones = scene.marks
    .filter((mark) => mark.kind === "zone")
    .map((mark) => placedZone(mark, picture, thinnestAxis(picture)));
  new View(figure, picture, zones, firstGaze(picture));
}

function dataIn(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

function showPage() {
  for (const plot of dataIn("plot-data") ?? []) drawPlot(document.getElementById("plots"), plot);
  const scene = dataIn("scene-data");
  if (!scene || scene.part.fields.length === 0) return;
  if (!element("canvas").getContext("webgl")) {
    const text = "The view needs WebGL, which this browser lacks or has switched off.";
    document.getElementById("part").append(element("p", { className: "lack" }, text));
    return;
  }
  showPart(scene);
  if (scene.outlets) showOutlets(scene);
}

showPage();
