// Unit shapes as triangles. A vertex is its position, its normal, and which end of a capsule it moves with.
const SIDES = 20;
const RINGS = 4; // from a sphere's equator to its pole

const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();

function box() {
  const faces = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [axis, sign]));
  return faces.flatMap(([axis, sign]) => {
    const turned = (vector) => vector.map((_, i) => vector[(i + 3 - axis) % 3]);
    const corner = (u, v) => [...turned([sign, u * sign, v]), ...turned([sign, 0, 0]), 0];
    return quad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1));
  });
}

// A profile runs from the bottom to the top; each point is radius, z, the normal's two parts, and the end.
function revolved(profile) {
  const vertex = ([radius, z, outward, upward, end], side) => {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((2 * Math.PI * side) / SIDES));
    return [radius * cos, radius * sin, z, outward * cos, outward * sin, upward, end];
  };
  return profile.slice(1).flatMap((high, i) =>
    Array.from({ length: SIDES }, (_, side) =>
      quad(vertex(profile[i], side), vertex(profile[i], side + 1), vertex(high, side + 1), vertex(high, side)),
    ).flat(),
  );
}

function hemisphere(end) {
  return Array.from({ length: RINGS + 1 }, (_, ring) => {
    const latitude = (Math.PI / 2) * (ring / RINGS + Math.min(end, 0));
    return [Math.cos(latitude), Math.sin(latitude), Math.cos(latitude), Math.sin(latitude), end];
  });
}

export const MESHES = {
  box: box(),
  cylinder: revolved([[0, -1, 0, -1, 0], [1, -1, 0, -1, 0], [1, -1, 1, 0, 0], [1, 1, 1, 0, 0], [1, 1, 0, 1, 0], [0, 1, 0, 1, 0]]),
  round: revolved([...hemisphere(-1), ...hemisphere(1)]),
};
