// How values become colours.

// From dark to light in even steps, so that it reads in grey and without red or green.
const COLOURS = ["#2c2a72", "#2858a8", "#1f88b4", "#2bb0a0", "#84cc68", "#e0d948", "#fdf0a0"];
const BANDS = 12;

const VERTEX_SHADER = `
  attribute float share;
  attribute float arrival;
  varying float vShare;
  varying float vArrival;
  varying vec3 vPlace;
  varying vec3 vSeen;
  void main() {
    vShare = share;
    vArrival = arrival;
    vPlace = position;
    vSeen = (modelViewMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * vec4(vSeen, 1.0);
  }`;

const CLIPPING = `
  uniform vec4 plane;
  varying vec3 vPlace;
  bool isCutAway() { return dot(plane.xyz, vPlace) > plane.w; }`;

const SURFACE_SHADER = `${CLIPPING}
  uniform sampler2D colours;
  uniform float now;
  uniform float contours;
  varying float vShare;
  varying float vArrival;
  varying vec3 vSeen;
  void main() {
    vec3 normal = normalize(cross(normalize(dFdx(vSeen)), normalize(dFdy(vSeen))));
    float level = vShare * ${BANDS}.0;
    float toContour = abs(fract(level + 0.5) - 0.5) / max(fwidth(level), 1e-9);
    if (isCutAway()) discard;
    vec3 colour = texture2D(colours, vec2((0.5 + vShare * ${COLOURS.length - 1}.0) / ${COLOURS.length}.0, 0.5)).rgb;
    if (level > 0.5 && level < ${BANDS}.0 - 0.5) colour *= 1.0 - 0.25 * contours * (1.0 - smoothstep(0.3, 1.0, toContour));
    if (vShare > 1.001 || vArrival > now + 1e-4) colour = vec3(0.86, 0.85, 0.83);
    gl_FragColor = vec4(colour * (0.6 + 0.4 * abs(normal.z)), 1.0);
  }`;

const OUTLINE_SHADER = `${CLIPPING}
  void main() {
    if (isCutAway()) discard;
    gl_FragColor = vec4(0.15, 0.19, 0.23, 1.0);
  }`;

/** The materials of one view. All that lies beyond `uniforms.plane` is cut away. */
class Paint {
  constructor() {
    const bytes = COLOURS.flatMap((colour) => [...new THREE.Color(colour).toArray(), 1].map((part) => 255 * part));
    const colours = new THREE.DataTexture(Uint8Array.from(bytes), COLOURS.length, 1, THREE.RGBAFormat);
    colours.magFilter = colours.minFilter = THREE.LinearFilter;
    colours.needsUpdate = true;
    const noPlane = () => ({ value: new THREE.Vector4(0, 0, 0, 1) });
    this.uniforms = { colours: { value: colours }, now: { value: 1 }, contours: { value: 0 }, plane: noPlane() };

    const shared = { vertexShader: VERTEX_SHADER, uniforms: this.uniforms };
    const surface = { ...shared, fragmentShader: SURFACE_SHADER, side: THREE.DoubleSide };
    surface.extensions = { derivatives: true };
    this.skin = new THREE.ShaderMaterial({
      ...surface,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    });
    // Nothing lies before the cut, and the bodies of a coarsened picture may overlap a little.
    this.cut = new THREE.ShaderMaterial({
      ...surface,
      uniforms: { ...this.uniforms, plane: noPlane() },
      depthTest: false,
    });
    this.outline = new THREE.ShaderMaterial({ ...shared, fragmentShader: OUTLINE_SHADER });
  }
}

/** A new element, whose text is never taken for HTML. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function legendOf(field) {
  const bar = element("div", { className: "colours" });
  bar.style.background = `linear-gradient(to right, ${COLOURS.join()})`;
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((share) => element("span", {}, field.inWords(share)));
  return [bar, element("div", { className: "ticks" }, ...ticks)];
}
