// What is waiting its turn. It lies at the foot of the stage and grows upwards, so that a new row moves no other.

import { command } from "../api.js";
import { html, useLayoutEffect, useRef, useState } from "../lib.js";
import { screen } from "../store.js";
import { Button } from "../ui/basics.js";
import { CardRow } from "./card.js";

// With more than these, each gets one line and they are counted.
const FEW_ROWS = 3;

const Unfinished = ({ move, onResume = () => command({ do: "resume", id: move.id }) }) => html`
  <li class="waiting-row unfinished">
    <span class="eyebrow">Unfinished</span>
    <span class="grow">${move.actor ? `${move.actor}’s ` : ""}${move.move}</span>
    <${Button} kind="small" onClick=${onResume}>Carry on<//>
    <${Button} kind="quiet small" title="What it did stands" onClick=${() => command({ do: "finish", id: move.id })}>
      Close
    <//>
  </li>
`;

/** While the pointer is on the list, a card that fades keeps its place. */
function useSteady(cards, pointed) {
  const before = useRef({ cards });
  const { revision } = screen.state;
  const kept = pointed && before.current.revision === revision ? before.current.cards : [];
  before.current = { revision, cards: [...kept, ...cards.filter((card) => !kept.some(({ id }) => id === card.id))] };
  return before.current.cards;
}

export function Waiting({ view, onStage, choose }) {
  const [pointed, setPointed] = useState(false);
  const cards = useSteady(view.cards, pointed).filter((card) => card.id !== onStage?.id);
  const aside = view.set_aside.at(-1);
  const unfinished = onStage && view.prompt ? view.move : !view.prompt && aside;
  const many = cards.length + Boolean(unfinished) > FEW_ROWS;
  // Nothing shrinks or scrolls under the pointer.
  const crowded = useRef(false);
  if (!pointed) crowded.current = many;
  const list = useRef();
  useLayoutEffect(() => {
    if (!pointed) list.current.scrollTop = -list.current.scrollHeight;
  }, [cards.at(-1)?.id, pointed]);
  return html`
    <div class="queue ${crowded.current ? "crowded" : ""}">
      ${
        many &&
        html`
          <p class="eyebrow">${cards.length} waiting</p>
        `
      }
      <ul
        class="waiting"
        ref=${list}
        aria-label="Also waiting"
        onPointerEnter=${() => setPointed(true)}
        onPointerLeave=${() => setPointed(false)}
      >
        ${
          unfinished &&
          html`
            <${Unfinished} move=${unfinished} onResume=${view.prompt ? () => choose(null) : undefined} />
          `
        }
        ${cards.map(
          (card) => html`
            <${CardRow}
              key=${card.id}
              card=${card}
              modifier=${view.prompt?.roll?.modifier}
              onOpen=${() => choose(card)}
            />
          `,
        )}
      </ul>
    </div>
  `;
}
