// What is waiting its turn. It lies at the foot of the stage and grows upwards, so that a new row moves no other.

import { command } from "../api.js";
import { html, useRef, useState } from "../lib.js";
import { screen } from "../store.js";
import { Button } from "../ui/basics.js";
import { CardRow } from "./card.js";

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
  return html`
    <ul
      class="waiting"
      aria-label="Also waiting"
      onPointerEnter=${() => setPointed(true)}
      onPointerLeave=${() => setPointed(false)}
    >
      ${
        onStage && view.prompt
          ? html`
              <${Unfinished} move=${view.move} onResume=${() => choose(null)} />
            `
          : aside &&
            !view.prompt &&
            html`
              <${Unfinished} move=${aside} />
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
  `;
}
