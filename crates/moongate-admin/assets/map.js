// Draws the map: the server's pictures of the ground, then regions and players over them.

import { ask, poll } from "/assets/console.js";

const SIDE = 256;
const MAX_ZOOM = 5;
const MAX_PICTURES = 600;
const MAX_NAMED_PLAYERS = 80;
const [MIN_SCALE, MAX_SCALE] = [1 / 32, 24];

const byId = (id) => document.getElementById(id);
const canvas = byId("map");
const pen = canvas.getContext("2d");
const base = `/map/${canvas.dataset.map}`;
const [width, height] = [Number(canvas.dataset.width), Number(canvas.dataset.height)];
/** The tile in the middle, and the pixels of one tile. */
const view = { x: Number(canvas.dataset.x), y: Number(canvas.dataset.y), scale: 2 };
const pictures = new Map();
let features = { spawns: [], regions: [] };
let players = [];
let isDrawDue = false;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const toScreen = (x, y) => [
  Math.round((x - view.x) * view.scale + canvas.clientWidth / 2),
  Math.round((y - view.y) * view.scale + canvas.clientHeight / 2),
];
const toTile = (x, y) => [
  (x - canvas.clientWidth / 2) / view.scale + view.x,
  (y - canvas.clientHeight / 2) / view.scale + view.y,
];

function toBox([x, y, across, down]) {
  const [[left, top], [right, bottom]] = [toScreen(x, y), toScreen(x + across, y + down)];
  return [left, top, Math.max(right - left, 2), Math.max(bottom - top, 2)];
}

const isSeen = ([x, y, across, down]) =>
  x + across >= 0 && y + down >= 0 && x <= canvas.clientWidth && y <= canvas.clientHeight;

function redraw() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

function draw() {
  isDrawDue = false;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.imageSmoothingEnabled = view.scale < 1;
  pen.font = "12px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.lineJoin = "round";
  drawGround(MAX_ZOOM);
  drawGround(clamp(Math.floor(-Math.log2(view.scale)), 0, MAX_ZOOM));
  if (byId("show-regions").checked) drawAreas(features.regions, "#ffffff70", "#ffffff0a");
  if (byId("show-spawns").checked) drawAreas(features.spawns, "#ff9f43", "#ff9f4324");
  if (byId("show-regions").checked) nameRegions();
  drawPlayers();
}

function drawGround(zoom) {
  const span = SIDE << zoom;
  for (let row = 0; row * span < height; row++) {
    for (let column = 0; column * span < width; column++) {
      const box = toBox([column * span, row * span, span, span]);
      const image = isSeen(box) && picture(`${base}/tiles/${zoom}/${column}/${row}`);
      if (image?.naturalWidth) pen.drawImage(image, ...box);
    }
  }
}

function picture(url) {
  if (!pictures.has(url)) {
    if (pictures.size >= MAX_PICTURES) pictures.delete(pictures.keys().next().value);
    const onerror = () => setTimeout(() => pictures.delete(url), 5000);
    pictures.set(url, Object.assign(new Image(), { onload: redraw, onerror, src: url }));
  }
  return pictures.get(url);
}

function drawAreas(owners, edge, fill) {
  Object.assign(pen, { strokeStyle: edge, fillStyle: fill, lineWidth: 1 });
  for (const [x, y, across, down] of owners.flatMap((it) => it.areas).map(toBox).filter(isSeen)) {
    pen.fillRect(x, y, across, down);
    pen.strokeRect(x + 0.5, y + 0.5, across, down);
  }
}

function nameRegions() {
  for (const { name, areas } of features.regions) {
    const largest = areas.reduce((a, b) => (a[2] * a[3] >= b[2] * b[3] ? a : b));
    const box = toBox(largest);
    if (isSeen(box) && box[2] > pen.measureText(name).width * 0.8) {
      label(name, box[0] + box[2] / 2, box[1] + 14, "#e8ecf2");
    }
  }
}

function drawPlayers() {
  const dots = players.map((it) => [...toScreen(it.x + 0.5, it.y + 0.5), 0, 0, it.name]).filter(isSeen);
  for (const [x, y, , , name] of dots) {
    Object.assign(pen, { strokeStyle: "#10141b", fillStyle: "#4fdcff", lineWidth: 1.5 });
    pen.beginPath();
    pen.arc(x, y, 4.5, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    if (dots.length <= MAX_NAMED_PLAYERS) label(name, x, y - 9, "#b9f0ff");
  }
}

function label(text, x, y, colour) {
  Object.assign(pen, { strokeStyle: "#10141bc0", fillStyle: colour, lineWidth: 3 });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** The owners of the areas under a tile, the smallest first. */
function under(owners, [x, y]) {
  const holds = ([left, top, across, down]) => x >= left && y >= top && x < left + across && y < top + down;
  const size = (owner) => owner.areas.reduce((sum, area) => sum + area[2] * area[3], 0);
  return owners.filter((it) => it.areas.some(holds)).sort((a, b) => size(a) - size(b));
}

const spawnsAt = (tile) => (byId("show-spawns").checked ? under(features.spawns, tile) : []);

function describe(tile) {
  const isNear = (it) => Math.hypot(it.x + 0.5 - tile[0], it.y + 0.5 - tile[1]) * view.scale < 8;
  const lines = [
    [tile.map(Math.floor).join(", "), under(features.regions, tile)[0]?.name].filter(Boolean).join("  "),
    ...players.filter(isNear).map((it) => it.name),
    ...spawnsAt(tile).map((it) => `${it.id}: up to ${it.max} of ${it.spawns.join(", ")}`),
  ];
  Object.assign(byId("pointed"), { textContent: lines.slice(0, 10).join("\n"), hidden: false });
}

function move(right, down) {
  view.x = clamp(view.x + right / view.scale, 0, width);
  view.y = clamp(view.y + down / view.scale, 0, height);
  redraw();
}

/** The tile under `x`, `y` stays there. */
function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const before = toTile(x, y);
  view.scale = clamp(view.scale * factor, MIN_SCALE, MAX_SCALE);
  const after = toTile(x, y);
  move((before[0] - after[0]) * view.scale, (before[1] - after[1]) * view.scale);
}

let drag = null;
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  drag = { x: event.offsetX, y: event.offsetY, distance: 0 };
});
canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
  if (drag) {
    move(drag.x - x, drag.y - y);
    drag = { x, y, distance: drag.distance + Math.hypot(drag.x - x, drag.y - y) };
  }
  describe(toTile(x, y));
});
canvas.addEventListener("pointerup", (event) => {
  const [spawn] = event.button === 0 && drag?.distance < 4 ? spawnsAt(toTile(event.offsetX, event.offsetY)) : [];
  drag = null;
  if (spawn) location.assign(`/catalog/entry?${new URLSearchParams({ kind: "spawn", id: spawn.id })}`);
});
canvas.addEventListener("pointercancel", () => (drag = null));
canvas.addEventListener("pointerleave", () => (byId("pointed").hidden = true));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(2 ** clamp(-event.deltaY / 200, -0.5, 0.5), event.offsetX, event.offsetY);
});
canvas.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [-64, 0], ArrowRight: [64, 0], ArrowUp: [0, -64], ArrowDown: [0, 64] }[event.key];
  if (!step) return;
  event.preventDefault();
  move(...step);
});
byId("zoom-in").addEventListener("click", () => zoom(2));
byId("zoom-out").addEventListener("click", () => zoom(0.5));
byId("zoom-all").addEventListener("click", () => {
  const scale = Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
  Object.assign(view, { x: width / 2, y: height / 2, scale });
  redraw();
});
for (const id of ["show-spawns", "show-regions"]) byId(id).addEventListener("change", redraw);
new ResizeObserver(redraw).observe(canvas);

poll(`${base}/players`, 1000, async (response) => {
  players = await response.json();
  byId("head-count").textContent = `${players.length} on this map`;
  redraw();
});
const listed = await ask(`${base}/features`);
if (listed?.ok) features = await listed.json();
redraw();
