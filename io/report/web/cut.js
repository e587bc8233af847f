// Where a plane passes through a solid.

/** The points on the convex hull of some in a plane, in order round it (Andrew's monotone chain). */
function hullOf(points) {
  points.sort((a, b) => a.u - b.u || a.v - b.v);
  const turnsLeft = (a, b, c) => (b.u - a.u) * (c.v - a.v) > (b.v - a.v) * (c.u - a.u);
  const half = (ordered) => {
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2), chain.at(-1), point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(points), ...half(points.reverse())];
}

/** Where the plane crosses the lines between a body's corners. Some of those lie inside it. */
function crossingsOf(corners, positions, axis, level) {
  const crossings = [];
  for (const from of corners) {
    const below = positions[3 * from + axis];
    if (below > level) continue;
    for (const to of corners) {
      const above = positions[3 * to + axis];
      if (above <= level) continue;
      const along = (level - below) / (above - below);
      const at = (c) => positions[3 * from + c] + along * (positions[3 * to + c] - positions[3 * from + c]);
      crossings.push({ from, to, along, u: at((axis + 1) % 3), v: at((axis + 2) % 3) });
    }
  }
  return crossings;
}

function cutThrough(picture, axis, level) {
  const [bodies, corners] = [[], []];
  let start = 0;
  picture.bodySizes.forEach((size, body) => {
    const crossings = crossingsOf(picture.bodies.subarray(start, start + size), picture.positions, axis, level);
    start += size;
    if (crossings.length === 0) return;
    const hull = hullOf(crossings);
    for (let k = 2; k < hull.length; k++) {
      bodies.push(body);
      corners.push(hull[0], hull[k - 1], hull[k]);
    }
  });
  const each = (member) => corners.map((corner) => corner[member]);
  return new Patch(picture, "bodies", bodies, each("from"), each("to"), each("along"));
}
