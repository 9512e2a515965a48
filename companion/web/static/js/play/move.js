// A move from its first question to its Reaction.

import { command } from "../api.js";
import { useKeys } from "../keys.js";
import { html } from "../lib.js";
import { openDialog } from "../store.js";
import { Button, Callout } from "../ui/basics.js";
import { ChangeRoll, EndSession } from "./dialogs.js";
import { Choose, Reply } from "./questions.js";
import { Reaction } from "./reaction.js";
import { MoveTitle, Results, Story } from "./result.js";
import { Rolling } from "./rolling.js";

const Hidden = () => html`
  <${Callout} tone="hidden-note" icon="eye-off">This step is secret. Show secrets to carry on.<//>
`;
const ASKERS = { roll: Rolling, choose: Choose, text: Reply, number: Reply, hidden: Hidden };

function Closing() {
  const end = () => openDialog(EndSession);
  useKeys({ Enter: end });
  return html`
    <div class="row"><${Button} kind="primary large" icon="flag" hotkey="Enter" onClick=${end}>Write the recap<//></div>
  `;
}

export function Move({ view, rules, due, guarded }) {
  const { move, prompt } = view;
  const onlyWords = prompt?.kind === "choose" && prompt.accepts_text && !prompt.options.length;
  const Asker = onlyWords ? Reply : ASKERS[prompt?.kind];
  const roll = move.rolls.at(-1);
  // Each question starts afresh, even when it is worded as the last was.
  const question =
    prompt &&
    [
      prompt.id,
      prompt.text,
      prompt.asked,
      move.story.length,
      prompt.kind !== "roll" && prompt.options.map((each) => each.key),
    ].join();
  return html`
    <article class="move" aria-label="Move">
      <header class="heading">
        <${MoveTitle} move=${move} asking=${prompt} />
        <div class="row move-tools">
          ${
            roll &&
            html`
              <${Button} kind="quiet small" icon="dices" onClick=${() => openDialog(ChangeRoll, { roll })}>
                Change roll
              <//>
            `
          }
          ${
            prompt &&
            prompt.kind !== "roll" &&
            html`
              <${Button}
                kind="quiet small"
                title="What it did stands, and its other questions take their defaults"
                onClick=${() => command({ do: "finish" })}
              >
                Finish now
              <//>
            `
          }
          ${
            prompt &&
            html`
              <${Button}
                kind="quiet small"
                icon="x"
                title="Take back all that this move did"
                onClick=${() => command({ do: "cancel" })}
              >
                Back out
              <//>
            `
          }
        </div>
      </header>
      <${Results} rolls=${move.rolls} />
      <${Story} story=${move.story.filter((beat) => !(due && beat.kind === "reaction_due"))} asking=${prompt} />
      ${
        prompt &&
        html`
          <${Asker} key=${question} prompt=${prompt} view=${view} rules=${rules} guarded=${guarded} />
        `
      }
      ${
        due &&
        html`
          <${Reaction} key=${due.id} due=${due} view=${view} rules=${rules} guarded=${guarded} />
        `
      }
      ${
        !prompt &&
        !due &&
        move.move === rules.closing_move &&
        html`
          <${Closing} />
        `
      }
    </article>
  `;
}
