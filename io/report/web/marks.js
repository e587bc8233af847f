// Gates, vents, sensors and the like, drawn over the part so that none is hidden.

const MARK_COLOURS = {
  gate: "#e0218a",
  inlet: "#e0218a",
  channel: "#f07818",
  vent: "#00a6ed",
  outlet: "#00a6ed",
  sensor: "#1d2730",
  "dry spot": "#e5231b",
  zone: "#e0218a",
};

function discTexture() {
  const canvas = element("canvas", { width: 32, height: 32 });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.arc(16, 16, 15, 0, 2 * Math.PI);
  pen.fill();
  return new THREE.CanvasTexture(canvas);
}

class Marks {
  /** `marks` have `dots` and `segments` as a picture places them. The first dot bears the label. */
  constructor(marks, stage) {
    this.group = new THREE.Group();
    this.labels = [];
    this.stage = stage;
    this.disc = discTexture();
    for (const mark of marks) this.add(mark);
  }

  add({ kind, name, dots, segments }) {
    const over = { color: MARK_COLOURS[kind], depthTest: false, transparent: true };
    const through = (points) => new THREE.BufferGeometry().setFromPoints(points);
    const addDots = (points, size, color, order) => {
      const material = new THREE.PointsMaterial({ ...over, color, size, sizeAttenuation: false, map: this.disc });
      this.group.add(Object.assign(new THREE.Points(through(points), material), { renderOrder: order }));
    };
    if (segments.length > 0) {
      this.group.add(new THREE.LineSegments(through(segments), new THREE.LineBasicMaterial(over)));
    }
    if (kind !== "zone") {
      // WebGL's lines are one pixel wide, so dots along them give them weight.
      addDots([...dots, ...segments], 4, over.color, 2);
      addDots([dots[0]], kind === "dry spot" ? 18 : 13, "white", 3);
      addDots([dots[0]], kind === "dry spot" ? 14 : 9, over.color, 4);
    }
    const text = kind === "zone" || kind === "sensor" || kind === name ? name : `${kind} ${name}`;
    const label = this.stage.appendChild(element("span", { className: "label" }, text));
    this.labels.push({ label, place: dots[0], isUrgent: kind === "dry spot" });
  }

  /** Puts each label at a corner of its dot where it covers no other, or else hides it. */
  follow(camera) {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const taken = [];
    for (const { label, place } of [...this.labels].sort((a, b) => b.isUrgent - a.isUrgent)) {
      const seen = place.clone().project(camera);
      const [x, y] = [((1 + seen.x) * width) / 2, ((1 - seen.y) * height) / 2];
      const [w, h] = [label.offsetWidth, label.offsetHeight];
      const isFree = ([left, top]) =>
        left >= 0 &&
        top >= 0 &&
        left + w <= width &&
        top + h <= height &&
        taken.every((box) => left > box.right || left + w < box.left || top > box.bottom || top + h < box.top);
      const corners = [y - h - 4, y + 4].flatMap((top) => [x + 6, x - w - 6].map((left) => [left, top]));
      const spot = this.group.visible ? corners.find(isFree) : undefined;
      label.style.visibility = spot ? "visible" : "hidden";
      if (!spot) continue;
      const [left, top] = spot;
      taken.push({ left, top, right: left + w, bottom: top + h });
      label.style.transform = `translate(${left}px, ${top}px)`;
    }
  }
}

function placedMark(mark, picture) {
  const place = (points) => points.map((point) => picture.place(point));
  return { ...mark, dots: place(mark.dots), segments: place(mark.segments) };
}

/** A zone's outline, on a picture of the outlets that is seen along `axis`. */
function placedZone(mark, picture, axis) {
  let corners = mark.dots.map((point) => picture.place(point));
  if (corners.length === 2) {
    const reach = new THREE.Vector3(...picture.sides).multiplyScalar(0.5);
    const [a, b] = corners.map((corner) => corner.clamp(reach.clone().negate(), reach).setComponent(axis, 0));
    const across = (axis + 1) % 3;
    const between = (one, other) => one.clone().setComponent(across, other.getComponent(across));
    corners = [a, between(a, b), b, between(b, a)];
  }
  const middle = corners.reduce((sum, corner) => sum.addScaledVector(corner, 1 / corners.length), new THREE.Vector3());
  const segments = corners.flatMap((corner, k) => [corner, corners[(k + 1) % corners.length]]);
  return { ...mark, dots: [middle], segments };
}
