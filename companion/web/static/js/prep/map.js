// The Agents Map: the party in the middle, and each Agent placed around them by drag or by arrow key.

import { command } from "../api.js";
import { html, useRef, useState } from "../lib.js";
import { openDialog } from "../store.js";
import { AgentDialog } from "./people.js";

const RINGS = ["Here", "Closer", "Farther", "Whispered"];
const DIRECTIONS = ["North", "Up", "East", "Out", "South", "Down", "West", "In"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 0.1;
const EDGE = 0.94;
const DRAG_FROM_PX = 5;
// The drawing runs from -1.12 to 1.12, leaving a margin for the directions.
const SPAN = 2.24;

export const ringOf = (place) =>
  place ? RINGS[Math.min(Math.floor(Math.hypot(...place) * RINGS.length), RINGS.length - 1)] : "Not placed";

const around = (turn, radius) => [Math.sin(turn * 2 * Math.PI) * radius, -Math.cos(turn * 2 * Math.PI) * radius];
const percent = (unit) => `${50 + (unit / SPAN) * 100}%`;

function inside([x, y]) {
  const scale = Math.min(1, EDGE / Math.hypot(x, y));
  return [x, y].map((unit) => Math.round(unit * scale * 100) / 100);
}

const Rings = ({ links }) => html`
  <svg viewBox="-112 -112 224 224" aria-hidden="true">
    ${RINGS.map(
      (_, at) => html`
        <circle r=${100 - at * 25} />
      `,
    )}
    ${DIRECTIONS.map((name, at) => {
      const [[x1, y1], [x2, y2], [x, y]] = [
        around((at + 0.5) / 8, 25),
        around((at + 0.5) / 8, 100),
        around(at / 8, 106),
      ];
      return html`
        <line x1=${x1} y1=${y1} x2=${x2} y2=${y2} />
        <text x=${x} y=${y} transform="rotate(${at > 2 && at < 6 ? at * 45 - 180 : at * 45} ${x} ${y})">${name}</text>
      `;
    })}
    ${RINGS.map(
      (name, at) => html`
        <text class="ring" y=${-19 - at * 25}>${name}</text>
      `,
    )}
    ${links.map(
      ([[x1, y1], [x2, y2]]) => html`
        <line class="link" x1=${x1 * 100} y1=${y1 * 100} x2=${x2 * 100} y2=${y2 * 100} />
      `,
    )}
    <text class="party">The party</text>
  </svg>
`;

export function AgentsMap({ agents }) {
  const board = useRef();
  const grip = useRef(null);
  const [moved, setMoved] = useState(null);
  // One that has no place yet waits in the outer ring, as a rumour would.
  const placeOf = (agent) =>
    (moved?.name === agent.name && moved.from === String(agent.place) && moved.place) ||
    agent.place ||
    around(0.125 + agents.indexOf(agent) * 0.382, 0.86);
  const hold = (agent, place) => setMoved({ name: agent.name, from: String(agent.place), place });
  const save = (agent, place) =>
    command({ do: "agent", was: agent.name, agent: { ...agent, place } }).then(() =>
      setTimeout(() => grip.current || setMoved(null), 500),
    );
  function pointed({ clientX, clientY }) {
    const { left, top, width } = board.current.getBoundingClientRect();
    return inside([clientX - left, clientY - top].map((px) => (px / width - 0.5) * SPAN));
  }
  const handlers = (agent) => ({
    onPointerDown(event) {
      grip.current = { x: event.clientX, y: event.clientY, dragged: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      if (!grip.current) return;
      grip.current.dragged ||=
        Math.hypot(event.clientX - grip.current.x, event.clientY - grip.current.y) > DRAG_FROM_PX;
      if (grip.current.dragged) hold(agent, pointed(event));
    },
    onPointerUp(event) {
      if (grip.current?.dragged) save(agent, pointed(event));
      setTimeout(() => (grip.current = null)); // After the click that follows.
    },
    onPointerCancel: () => ((grip.current = null), setMoved(null)),
    onClick: () => grip.current?.dragged || openDialog(AgentDialog, { agent }),
    onKeyDown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const place = inside(placeOf(agent).map((unit, axis) => unit + ARROWS[event.key][axis] * STEP));
      hold(agent, place);
      save(agent, place);
    },
  });
  const byName = new Map(agents.map((agent) => [agent.name.toLowerCase(), agent]));
  const links = agents.flatMap((agent) =>
    agent.connections
      .map((name) => byName.get(name.toLowerCase()))
      .filter(Boolean)
      .map((other) => [placeOf(agent), placeOf(other)]),
  );
  return html`
    <div class="map" ref=${board} role="group" aria-label="Agents Map">
      <${Rings} links=${links} />
      ${agents.map((agent) => {
        const [x, y] = placeOf(agent);
        return html`
          <button
            type="button"
            key=${agent.name}
            class="token ${agent.place ? "" : "unplaced"}"
            aria-label="${agent.name}, ${ringOf(agent.place)}"
            style=${{ left: percent(x), top: percent(y) }}
            ...${handlers(agent)}
          >
            ${agent.name}
          </button>
        `;
      })}
    </div>
  `;
}
