// Reads what encode.cpp wrote. A value is kept as its share of its field's range, from 0 to 1.

const HIGHEST_CODE = 65534;
// The share that stands for no value. It is above all others, so that resin never arrives there.
const NO_VALUE = 1.5;

function decode(text, Type) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = letters.charCodeAt(k);
  return new Type(bytes.buffer);
}

/** A number with four digits. */
function inWords(value) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(4));
  return size !== 0 && (size < 1e-3 || size >= 1e7) ? rounded.toExponential() : String(rounded);
}

class Field {
  constructor({ points, faces, bodies, ...about }) {
    Object.assign(this, about);
    this.isAtPoints = points !== undefined;
    const shares = (text) =>
      Float32Array.from(decode(text ?? "", Uint16Array), (code) =>
        code > HIGHEST_CODE ? NO_VALUE : code / HIGHEST_CODE,
      );
    this.shares = { points: shares(points), faces: shares(faces), bodies: shares(bodies) };
  }

  valueAt(share) {
    return this.isLogarithmic ? this.low * (this.high / this.low) ** share : this.low + share * (this.high - this.low);
  }

  inWords(share) {
    if (share > 1.001) return "none";
    const smaller = { min: "s", h: "min" }[this.unit];
    if (!smaller) return `${inWords(this.valueAt(share))} ${this.unit}`.trim();
    const sixtieths = Math.round(60 * this.valueAt(share));
    return `${Math.floor(sixtieths / 60)} ${this.unit} ${String(sixtieths % 60).padStart(2, "0")} ${smaller}`;
  }
}

/** Triangles to paint. Each corner lies `along` the way from one point of a picture to another. */
class Patch {
  /** `elements` has the face or the body that each triangle belongs to, as `kind` says. */
  constructor(picture, kind, elements, from, to = from, along = []) {
    Object.assign(this, { picture, kind, elements, from, to, along });
  }

  blend(values, width = 1) {
    const blended = new Float32Array(width * this.from.length);
    for (let k = 0; k < this.from.length; k++) {
      for (let c = 0; c < width; c++) {
        const start = values[width * this.from[k] + c];
        blended[width * k + c] = start + (this.along[k] ?? 0) * (values[width * this.to[k] + c] - start);
      }
    }
    return blended;
  }

  positions() {
    return this.blend(this.picture.positions, 3);
  }

  sharesOf(field) {
    if (field.isAtPoints) return this.blend(field.shares.points);
    const shares = field.shares[this.kind];
    return Float32Array.from(this.from, (_, k) => shares[this.elements[Math.floor(k / 3)]]);
  }
}

/** Its positions are centred on the origin, and its longest side is 1. */
class Picture {
  constructor(data) {
    const sides = data.high.map((high, axis) => high - data.low[axis]);
    this.centre = data.low.map((low, axis) => low + sides[axis] / 2);
    this.metres = Math.max(...sides);
    this.sides = sides.map((side) => side / this.metres);
    this.positions = Float32Array.from(
      decode(data.positions, Uint16Array),
      (code, k) => (code / HIGHEST_CODE - 0.5) * this.sides[k % 3],
    );
    for (const name of ["lines", "faces", "bodies"]) {
      this[name] = decode(data[name], data.isNarrow ? Uint16Array : Uint32Array);
    }
    this.bodySizes = decode(data.bodySizes, Uint8Array);
    this.fields = data.fields.map((field) => new Field(field));
    this.arrival = this.fields.find((field) => field.name === "arrival_time");
  }

  skin() {
    const faces = Uint32Array.from({ length: this.faces.length / 3 }, (_, face) => face);
    return new Patch(this, "faces", faces, this.faces);
  }

  /** From metres. */
  place(point) {
    return new THREE.Vector3(...point.map((value, axis) => (value - this.centre[axis]) / this.metres));
  }

  coordinateInWords(axis, placed) {
    const metres = this.centre[axis] + placed * this.metres;
    const shown = Math.abs(metres) < 1e-4 * this.metres ? 0 : metres;
    return this.metres < 1 ? `${inWords(1000 * shown)} mm` : `${inWords(shown)} m`;
  }
}
