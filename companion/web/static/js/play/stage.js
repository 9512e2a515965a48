// The middle of the screen: the one thing that the World is being asked, and whatever else is waiting.

import { act, useAnswer } from "../api.js";
import { useKeys } from "../keys.js";
import { html } from "../lib.js";
import { NewCharacter } from "../party/creation.js";
import { hearing } from "../shell/bar.js";
import { cardFromLastLine, openPalette } from "../shell/deeds.js";
import { openDialog, screen } from "../store.js";
import { Button } from "../ui/basics.js";
import { Sandglass } from "../ui/drawings.js";
import { Card } from "./card.js";
import { useStage } from "./focus.js";
import { Move } from "./move.js";
import { Settled } from "./result.js";
import { Waiting } from "./waiting.js";

/** For a newcomer, who cannot tell a line that was no move from one that was not heard. */
function LastHeard({ view }) {
  const [line] = useAnswer("lines", { count: 1 }, view.last_line) ?? [];
  return (
    line &&
    html`
      <p class="small soft">Last heard: “${line.text}”</p>
    `
  );
}

function Idle({ view }) {
  const live = hearing().state === "live";
  if (view.session_ended) {
    return html`
      <div class="idle">
        <h2>Session ${view.session} is over</h2>
        <a class="button" href="#/sessions/${view.session}">Read the recap</a>
      </div>
    `;
  }
  if (!view.party.length) {
    return html`
      <div class="idle">
        <h2>Who is playing?</h2>
        <p class="soft">A name and a class are enough to start.</p>
        <${Button} kind="primary large" icon="user-plus" onClick=${() => openDialog(NewCharacter)}>Add a character<//>
      </div>
    `;
  }
  if (view.example_lines.length) {
    return html`
      <div class="idle">
        <h2>${live ? "Say one of these aloud" : "Try one of these"}</h2>
        <p class="soft">
          ${live ? "Or click it" : "Click it, or type your own below"}, as if a player had just said it.
        </p>
        <div class="examples">
          ${view.example_lines.map(
            (text, at) => html`
              <button
                type="button"
                onClick=${() => act("say", { text: `${view.party[at % view.party.length].name}: ${text}` })}
              >
                <q>${text}</q>
              </button>
            `,
          )}
        </div>
        ${
          !screen.state.hideSecrets &&
          html`
            <${LastHeard} view=${view} />
          `
        }
      </div>
    `;
  }
  return html`
    <div class="idle">
      <${Sandglass} position=${2} of=${6} />
      <h2>${live ? "Play on" : "Nothing on the table"}</h2>
      <p class="soft">
        When someone ${live ? "declares" : "types"} an action that sounds like a move, its card appears here.
      </p>
      <div class="row">
        <${Button} icon="search" hotkey="/" onClick=${openPalette}>Start a move<//>
        ${
          view.last_line > 0 &&
          !screen.state.hideSecrets &&
          html`
            <${Button} hotkey="M" title="Make a card from the last line" onClick=${cardFromLastLine}>That was a move<//>
          `
        }
      </div>
    </div>
  `;
}

export function Stage({ view, rules, children }) {
  const { move, prompt } = view;
  const due = move && !prompt && view.reactions.findLast((reaction) => reaction.id > move.id);
  const focus = useStage(view, due);
  const { card } = focus;

  const ring = prompt ? [null, ...view.cards] : view.cards;
  const at = ring.findIndex((each) => each?.id === card?.id);
  const turn = (step) => () => focus.choose(ring.at((at + step) % ring.length));
  const others = ring.length > (at < 0 ? 0 : 1);
  const next = others && !card && !prompt && !due && turn(1);
  useKeys({ ArrowDown: others && turn(1), ArrowUp: others && turn(-1), ...(next && { Enter: next }) });
  const shared = { view, rules, guarded: focus.guarded };
  return html`
    <div class="scroll">
      <section
        class="stage ${card ? "has-card" : ""}"
        aria-label="Stage"
        aria-live="polite"
        onPointerMove=${focus.onPointerMove}
      >
        ${
          card
            ? html`
                <${Card} key=${card.id} card=${card} onTouch=${() => focus.choose(card)} ...${shared} />
              `
            : move
              ? html`
                  <${Settled} move=${view.settled} />
                  <${Move} due=${due} ...${shared} />
                `
              : html`
                  <${Idle} view=${view} />
                `
        }
      </section>
      ${children}
    </div>
    <${Waiting} view=${view} onStage=${card} choose=${focus.choose} />
  `;
}
