// The files that this page saves: row,col lines, under comments that give the size, colours and geometry.
// It opens these alone, also after a spreadsheet has saved them. The command reads all other kinds.
import { keyOf } from "../shared/cells.js";
import { data } from "../shared/dom.js";
import { GEOMETRIES, geometryOf, USUAL } from "../shared/geometry.js";

const HEX = /^#([0-9a-f]{3}){1,2}$/;
const CELL = /^(\d+)\s+(\d+)\s*(?:#.*)?$/;
// A comment has a space after its mark; #DIV/0! is a broken cell of a spreadsheet.
const NO_CELL = /^(#\s|#?$|row\s+col(umn)?$)/;

export function routeText({ rows, cols, colors, geometry = USUAL, route }) {
  const notes = [`# size: ${rows}x${cols}`, `# colors: ${colors}`];
  if (geometry !== USUAL) notes.push(`# geometry: ${geometry}`);
  return [...notes, ...route.map(keyOf), ""].join("\n");
}

/**
 * A number for its contents, which names its files. A browser would save a second "route.txt" as
 * "route (1).txt", and the command would then build the old route, over the old maze.
 */
export function numberOf(drawing) {
  return [...routeText(drawing)].reduce((sum, c) => (sum * 131 + c.charCodeAt(0)) % 999_983, 7);
}

export const routeName = (drawing) => `route-${numberOf(drawing)}.txt`;

/** The route of a text, and what its comments say. Throws an Error with the cause. */
export function parseRoute(text, geometry) {
  const [found, cells] = [{ geometry }, new Map()];
  let last;
  for (const [i, raw] of text.split(/\r\n?|\n/).entries()) {
    const line = raw.toLowerCase().replaceAll('"', "").replace(/[,;]/g, " ").trim();
    const [, key, value] = line.match(/^#\s*(size|colou?rs|geometry)\s*:\s*(.*)$/) ?? [];
    try {
      if (key)
        Object.assign(found, ({ size: sizeOf, geometry: namedGeometry }[key] ?? colorsOf)(value));
      else if (!NO_CELL.test(line)) last = addCell(cells, line, last, geometryOf(found));
    } catch (error) {
      throw new Error(`line ${i + 1}: ${error.message}`);
    }
  }
  if (!last) throw new Error("it holds no route");
  return { ...found, route: [...cells.values()] };
}

function addCell(cells, line, last, geometry) {
  const cell = line.match(CELL)?.slice(1).map(Number);
  if (!cell)
    throw new Error("it is not row,col. For other kinds of file, run cpmaze draw --route FILE");
  if (Math.max(...cell) >= data.maxSide) throw new Error(`(${cell}) is outside the largest grid`);
  if (cells.has(keyOf(cell))) throw new Error(`(${cell}) comes twice`);
  if (last && !geometry.touch(last, cell)) {
    const elsewhere = [...GEOMETRIES.values()].some((other) => other.touch(last, cell));
    const advice = elsewhere ? ", unless you choose other Cells" : "";
    throw new Error(`(${cell}) and (${last}) before it are not neighbours${advice}`);
  }
  cells.set(keyOf(cell), cell);
  return cell;
}

function namedGeometry(geometry) {
  if (!GEOMETRIES.has(geometry)) throw new Error(`unknown geometry '${geometry.slice(0, 40)}'`);
  return { geometry };
}

function sizeOf(value) {
  const [, rows, cols = rows] = value.match(/^(\d+)(?:\s*[x×]\s*(\d+))?$/) ?? [];
  if (![rows, cols].every((side) => side >= 1 && side <= data.maxSide)) {
    throw new Error(`the size must be ROWSxCOLS, up to ${data.maxSide}x${data.maxSide}`);
  }
  return { rows: Number(rows), cols: Number(cols) };
}

function colorsOf(value) {
  const colors = /^[2-8]$/.test(value)
    ? Object.keys(data.palette).slice(0, value)
    : value.split(/\s+/).filter(Boolean);
  const unknown = colors.find((name) => !Object.hasOwn(data.palette, name) && !HEX.test(name));
  if (unknown) throw new Error(`unknown colour '${unknown.slice(0, 40)}'`);
  if (colors.length < 2 || colors.length > 8) throw new Error("a maze has 2 to 8 colours");
  return { colors };
}
