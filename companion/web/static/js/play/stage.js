// The middle of the screen: the one thing that the World is being asked, and whatever else is waiting.

import { act, command } from "../api.js";
import { useKeys } from "../keys.js";
import { html } from "../lib.js";
import { NewCharacter } from "../party/creation.js";
import { hearing } from "../shell/bar.js";
import { openPalette } from "../shell/deeds.js";
import { openDialog } from "../store.js";
import { Button, Section } from "../ui/basics.js";
import { Sandglass } from "../ui/drawings.js";
import { Card, CardRow } from "./card.js";
import { useStage } from "./focus.js";
import { Move } from "./move.js";

function Idle({ view }) {
  const live = hearing().state === "live";
  if (view.session_ended) {
    return html`<div class="idle">
      <h2>Session ${view.session} is over</h2>
      <a class="button" href="#/sessions/${view.session}">Read the recap</a>
    </div>`;
  }
  if (!view.party.length) {
    return html`<div class="idle">
      <h2>Who is playing?</h2>
      <p class="soft">A name and a class are enough to start.</p>
      <${Button} kind="primary large" icon="user-plus" onClick=${() => openDialog(NewCharacter)}>Add a character<//>
    </div>`;
  }
  if (view.example_lines.length) {
    return html`<div class="idle">
      <h2>${live ? "Say one of these aloud" : "Try one of these"}</h2>
      <p class="soft">${live ? "Or click it" : "Click it, or type your own below"}, as if a player had just said it.</p>
      <div class="examples">
        ${view.example_lines.map((text, at) => html`<button type="button" onClick=${() => act("say", { text: `${view.party[at % view.party.length].name}: ${text}` })}><q>${text}</q></button>`)}
      </div>
    </div>`;
  }
  return html`<div class="idle">
    <${Sandglass} position=${2} of=${6} />
    <h2>${live ? "Play on" : "Nothing on the table"}</h2>
    <p class="soft">When someone ${live ? "declares" : "types"} an action that sounds like a move, its card appears here.</p>
    <${Button} icon="search" hotkey="/" onClick=${openPalette}>Start a move<//>
  </div>`;
}

const Unfinished = ({ move, onResume = () => command({ do: "resume", id: move.id }) }) =>
  html`<li class="waiting-row">
    <span class="eyebrow">Unfinished</span>
    <span class="grow">${move.actor ? `${move.actor}’s ` : ""}${move.move}</span>
    <${Button} kind="small" onClick=${onResume}>Carry on<//>
    <${Button} kind="quiet small" onClick=${() => command({ do: "finish", id: move.id })}>Close<//>
  </li>`;

export function Stage({ view, rules }) {
  const { move, prompt } = view;
  const due = move && !prompt && view.reactions.findLast((reaction) => reaction.id > move.id);
  const focus = useStage(view, due);
  const { card } = focus;
  const others = view.cards.filter((each) => each.id !== card?.id);
  const ring = prompt ? [null, ...view.cards] : view.cards;
  const at = ring.findIndex((each) => each?.id === card?.id);
  const turn = (step) => () => focus.choose(ring.at((at + step) % ring.length));
  useKeys(others.length || (card && prompt) ? { ArrowDown: turn(1), ArrowUp: turn(-1) } : {});
  const shared = { view, rules, guarded: focus.guarded };
  return html`
    <section class="stage ${card ? "has-card" : ""}" aria-label="Stage" aria-live="polite" onPointerMove=${focus.onPointerMove}>
      ${
        card
          ? html`<${Card} key=${card.id} card=${card} onTouch=${() => focus.choose(card)} ...${shared} />`
          : (move && !view.session_ended) || prompt
            ? html`<${Move} due=${due} ...${shared} />`
            : html`<${Idle} view=${view} />`
      }
    </section>
    ${
      (others.length + view.set_aside.length > 0 || (card && prompt)) &&
      html`<${Section} title="Also waiting" name="waiting">
      <ul>
        ${card && prompt && html`<${Unfinished} move=${move} onResume=${() => focus.choose(null)} />`}
        ${others.map((each) => html`<${CardRow} key=${each.id} card=${each} modifier=${prompt?.roll?.modifier} onOpen=${() => focus.choose(each)} />`)}
        ${view.set_aside.slice(-3).map((each) => html`<${Unfinished} key="aside ${each.id}" move=${each} />`)}
      </ul>
    <//>`
    }
  `;
}
