// A picture that turns and zooms, with a legend and the value under the pointer.

function axisVector(axis) {
  return new THREE.Vector3().setComponent(axis, 1);
}

function thinnestAxis(picture) {
  return picture.sides.indexOf(Math.min(...picture.sides));
}

/** A flat part is seen face on. Any other is seen from above and aside, with its length across the screen. */
function firstGaze(picture, isUpright) {
  const thinnest = thinnestAxis(picture);
  if (picture.sides[thinnest] < 1e-4 || isUpright === undefined) {
    return {
      toEye: axisVector(thinnest).multiplyScalar(thinnest === 1 ? -1 : 1),
      up: axisVector(thinnest === 2 ? 1 : 2),
    };
  }
  if (!isUpright) return { toEye: new THREE.Vector3(0.75, 0.5, 0.8), up: axisVector(1) };
  const isLongInY = picture.sides[1] > picture.sides[0];
  return { toEye: new THREE.Vector3(...(isLongInY ? [1, -0.4, 1.1] : [-0.4, -1, 1.1])), up: axisVector(2) };
}

class View {
  constructor(parent, picture, marks, gaze) {
    this.picture = picture;
    this.renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
    this.renderer.setPixelRatio(window.devicePixelRatio);
    this.stage = parent.appendChild(element("div", { className: "stage" }, this.renderer.domElement));
    this.legend = parent.appendChild(element("div", { className: "legend" }));
    this.marks = new Marks(marks, this.stage);
    this.reading = this.stage.appendChild(element("span", { className: "reading", hidden: true }));

    this.paint = new Paint();
    this.skin = new THREE.Mesh(undefined, this.paint.skin);
    this.cut = Object.assign(new THREE.Mesh(undefined, this.paint.cut), { renderOrder: 1, visible: false });
    const outline = new THREE.BufferGeometry();
    outline.setAttribute("position", new THREE.BufferAttribute(picture.positions, 3));
    outline.setIndex(new THREE.BufferAttribute(picture.lines, 1));
    this.scene = new THREE.Scene();
    this.scene.add(this.skin, this.cut, new THREE.LineSegments(outline, this.paint.outline), this.marks.group);
    this.field = picture.fields[0];
    this.cover(this.skin, picture.skin());
    this.show(this.field);

    this.aim(gaze);
    this.controls = new THREE.OrbitControls(this.camera, this.renderer.domElement);
    this.controls.screenSpacePanning = true;
    this.controls.addEventListener("change", () => this.redraw());
    this.stage.addEventListener("mousemove", (event) => this.readAt(event));
    this.stage.addEventListener("mouseleave", () => this.readAt());
    this.stage.addEventListener("dblclick", () => this.controls.reset());
    new ResizeObserver(() => this.resize()).observe(this.stage);
  }

  aim({ toEye, up }) {
    this.camera = new THREE.OrthographicCamera(-1, 1, 1, -1, 1, 5);
    this.camera.up = up;
    this.camera.position.copy(toEye).setLength(3);
    this.camera.lookAt(0, 0, 0);
    this.camera.updateMatrixWorld();
    const seen = new THREE.BufferAttribute(this.picture.positions.slice(), 3);
    this.camera.matrixWorldInverse.applyToBufferAttribute(seen);
    this.extent = new THREE.Box3().setFromBufferAttribute(seen);
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (width === 0) return;
    const [middle, size] = [this.extent.getCenter(new THREE.Vector3()), this.extent.getSize(new THREE.Vector3())];
    const halfPixel = 0.56 * Math.max(size.x / width, size.y / height);
    const [x, y] = [halfPixel * width, halfPixel * height];
    Object.assign(this.camera, { left: middle.x - x, right: middle.x + x, bottom: middle.y - y, top: middle.y + y });
    this.camera.updateProjectionMatrix();
    this.renderer.setSize(width, height);
    this.redraw();
  }

  cover(mesh, patch) {
    mesh.geometry.dispose();
    mesh.geometry = new THREE.BufferGeometry();
    mesh.userData.patch = patch;
    const arrival = this.picture.arrival ? patch.sharesOf(this.picture.arrival) : new Float32Array(patch.from.length);
    mesh.geometry.setAttribute("position", new THREE.BufferAttribute(patch.positions(), 3));
    mesh.geometry.setAttribute("arrival", new THREE.BufferAttribute(arrival, 1));
    mesh.geometry.setAttribute("share", new THREE.BufferAttribute(patch.sharesOf(this.field), 1));
  }

  show(field) {
    this.field = field;
    for (const { geometry, userData } of [this.skin, this.cut]) {
      if (userData.patch) geometry.attributes.share.copyArray(userData.patch.sharesOf(field)).needsUpdate = true;
    }
    this.paint.uniforms.contours.value = field.isAtPoints ? 1 : 0;
    this.legend.replaceChildren(...legendOf(field));
    this.redraw();
  }

  /** What the resin has not reached by this share of its time is grey. */
  showTime(share) {
    this.paint.uniforms.now.value = share;
    this.redraw();
  }

  /** Takes away all on the near side of a plane; without an axis, nothing. */
  showCut(axis, level) {
    this.cut.visible = axis !== undefined;
    this.plane = { axis, level };
    if (this.cut.visible) this.cover(this.cut, cutThrough(this.picture, axis, level));
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      const plane = this.paint.uniforms.plane.value.set(0, 0, 0, 1);
      if (this.cut.visible) {
        const { axis, level } = this.plane;
        const side = this.camera.getWorldDirection(new THREE.Vector3()).getComponent(axis) > 0 ? -1 : 1;
        plane.setComponent(axis, side).setW(side * level);
      }
      this.renderer.render(this.scene, this.camera);
      this.marks.follow(this.camera);
      this.stage.dataset.frames = Number(this.stage.dataset.frames ?? 0) + 1;
    });
  }

  hitAt(x, y) {
    const ray = new THREE.Raycaster();
    ray.setFromCamera(
      { x: (2 * x) / this.stage.clientWidth - 1, y: 1 - (2 * y) / this.stage.clientHeight },
      this.camera,
    );
    const plane = this.paint.uniforms.plane.value;
    const onCut = this.cut.visible ? ray.intersectObject(this.cut)[0] : undefined;
    return onCut ?? ray.intersectObject(this.skin).find((hit) => hit.point.dot(plane) <= plane.w);
  }

  readAt(event) {
    const box = this.stage.getBoundingClientRect();
    const [x, y] = [event?.clientX - box.left, event?.clientY - box.top];
    const hit = event?.buttons === 0 && this.hitAt(x, y);
    this.reading.hidden = !hit;
    if (!hit) return;
    const { position, share } = hit.object.geometry.attributes;
    const corners = [hit.face.a, hit.face.b, hit.face.c];
    const triangle = new THREE.Triangle(...corners.map((k) => new THREE.Vector3().fromBufferAttribute(position, k)));
    const weights = triangle.getBarycoord(hit.point, new THREE.Vector3());
    const value = this.field.inWords(weights.dot(new THREE.Vector3(...corners.map((k) => share.getX(k)))));
    const where = hit.point.toArray().map((placed, axis) => this.picture.coordinateInWords(axis, placed));
    this.reading.textContent = `${value} at (${where.join(", ")})`;
    const left = Math.max(0, Math.min(x + 14, box.width - this.reading.offsetWidth));
    this.reading.style.transform = `translate(${left}px, ${y > 30 ? y - 26 : y + 20}px)`;
  }
}
