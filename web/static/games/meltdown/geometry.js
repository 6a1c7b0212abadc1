// Where hexes lie in the drawing. They have a point at the top.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {[q: number, r: number, tile: number][]} Hexes */

const RADIUS = 20;
const WIDTH = RADIUS * Math.sqrt(3);
const MARGIN = 2;

/** @param {Hexes} hexes */
export function centres(hexes) {
  return hexes.map(([q, r]) => ({ x: round(WIDTH * (q + r / 2)), y: RADIUS * 1.5 * r }));
}

/** @param {Point[]} points */
export function viewBox(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [padX, padY] = [WIDTH / 2 + MARGIN, RADIUS + MARGIN];
  const [left, top] = [Math.min(...xs) - padX, Math.min(...ys) - padY];
  const size = [Math.max(...xs) + padX - left, Math.max(...ys) + padY - top];
  return [left, top, ...size].map(round).join(" ");
}

/** @param {number} inset */
export function outline(inset) {
  return Array.from({ length: 6 }, (_, corner) => {
    const angle = (corner * Math.PI) / 3;
    return [Math.sin(angle), Math.cos(angle)].map((part) => round(part * (RADIUS - inset)));
  }).join(" ");
}

/** @param {Point} point */
export function at({ x, y }) {
  return `translate(${x} ${y})`;
}

/**
 * Where an arrow key leads. Up and down zigzag, so as to stay in one column.
 * @param {Hexes} hexes
 * @param {number} from
 * @param {string} key
 */
export function hexTowards(hexes, from, key) {
  const [q, r] = hexes[from];
  const lean = Math.abs(r % 2);
  /** @type {Record<string, number[][]>} */
  const tries = {
    ArrowLeft: [[q - 1, r]],
    ArrowRight: [[q + 1, r]],
    ArrowUp: [q + lean, q + 1 - lean].map((column) => [column, r - 1]),
    ArrowDown: [q - 1 + lean, q - lean].map((column) => [column, r + 1]),
  };
  if (!(key in tries)) return null;
  const found = tries[key].map(([toQ, toR]) => hexes.findIndex(([q, r]) => q === toQ && r === toR));
  return found.find((hex) => hex >= 0) ?? from;
}

/**
 * Makes room for several pieces in one hex.
 * @param {number} index
 * @param {number} count
 */
export function slot(index, count) {
  if (count === 1) return { x: 0, y: -2, scale: 1 };
  if (count === 2) return { x: index ? -2 : 6, y: index ? 5 : -8, scale: 0.8 };
  const angle = (2 * Math.PI * index) / count;
  const [reach, scale] = count < 5 ? [9, 0.66] : [12, 0.5];
  return { x: round(reach * Math.sin(angle)), y: round(-reach * Math.cos(angle)), scale };
}

/** @param {number} number */
function round(number) {
  return Math.round(number * 100) / 100;
}
