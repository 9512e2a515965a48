// Up to three things that the World may have forgotten.

import { act } from "../api.js";
import { html } from "../lib.js";
import { screen } from "../store.js";
import { Button, Empty, Section } from "../ui/basics.js";

function Reminder({ reminder }) {
  const settle = (verdict) => () => act("settle_reminder", { reminder: reminder.id, verdict });
  const showSource = () => screen.set({ drawer: { line: reminder.source_line } });
  return html`
    <li class="reminder">
      <p>
        ${
          reminder.note &&
          reminder.about &&
          !reminder.text.includes(reminder.about) &&
          html`
            <b>${reminder.about}:</b>
            ${" "}
          `
        }${reminder.text}
      </p>
      <p class="small soft" title=${reminder.reason}>
        ${
          reminder.source_line
            ? html`
                <button type="button" class="plain" title="Show the line" onClick=${showSource}>
                  ${reminder.reason}
                </button>
              `
            : reminder.reason
        }
      </p>
      <div class="row tight">
        <${Button} kind="quiet small" icon="check" title="Not again this session" onClick=${settle("used")}>Used<//>
        <${Button} kind="quiet small" icon="clock" title="Comes back with the next scene" onClick=${settle("snoozed")}>
          Snooze
        <//>
        <${Button}
          kind="quiet small"
          icon="x"
          title="Never again, unless its note is reworded"
          onClick=${settle("closed")}
        >
          Close
        <//>
      </div>
    </li>
  `;
}

export function Reminders({ view }) {
  // The stage shows the latest move's Reaction in full, unless a card has taken its place.
  const onStage = (reminder) =>
    reminder.kind === "reaction" &&
    reminder.command.due > view.move?.id &&
    !view.settled &&
    !view.cards.some((card) => card.command.do === "move" && card.at > view.move.at);
  const shown = view.reminders.filter((reminder) => !onStage(reminder));
  return html`
    <${Section} title="Reminders" name="reminders">
      ${
        shown.length
          ? html`
              <ul class="stack" aria-live="polite">
                ${shown.map(
                  (reminder) => html`
                    <${Reminder} key=${reminder.id} reminder=${reminder} />
                  `,
                )}
              </ul>
            `
          : html`
              <${Empty}>Your notes come back here when the talk touches them.<//>
            `
      }
    <//>
  `;
}
