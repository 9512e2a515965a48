// The screen for play: the party, the stage, and what the World must keep in mind.

import { act } from "../api.js";
import { html, useState } from "../lib.js";
import { InScene, Party } from "../party/party.js";
import { HourglassDialog, HourglassTile } from "../prep/hourglasses.js";
import { NoteDialog } from "../prep/notes.js";
import { newScene, strike, toggleDrawer, told } from "../shell/deeds.js";
import { Help } from "../shell/help.js";
import { isCommand } from "../shell/matching.js";
import { openDialog, screen } from "../store.js";
import { Button, Callout, Empty, Section } from "../ui/basics.js";
import { clock, plural } from "../words.js";
import { EndSession } from "./dialogs.js";
import { Reminders } from "./reminders.js";
import { Stage } from "./stage.js";

function TalkBox({ rules }) {
  const [text, setText] = useState("");
  const commands = isCommand(text, rules);
  async function send(asCommand) {
    if (!text.trim()) return;
    const box = document.getElementById("talk");
    box.blur(); // So that the next Enter accepts the card.
    setText("");
    if (await (asCommand ? told(act("typed", { text })) : act("say", { text }))) return;
    setText(text);
    box.focus();
  }
  return html`
    <form class="talk" onSubmit=${(event) => (event.preventDefault(), send(commands))}>
      <input
        id="talk"
        aria-label="Type a line of talk or a command"
        placeholder="Type what was said, or a command…"
        autocomplete="off"
        autocapitalize="off"
        value=${text}
        onInput=${({ target }) => setText(target.value)}
      />
      ${
        !text &&
        html`
          <kbd class="soft keys-only" aria-hidden="true">T</kbd>
        `
      }
      ${
        commands &&
        html`
          <${Button} kind="quiet small" onClick=${() => send(false)}>It was talk<//>
        `
      }
      ${
        text &&
        html`
          <${Button} kind="small" type="submit" hotkey="Enter">${commands ? "Run command" : "Say"}<//>
        `
      }
    </form>
  `;
}

function Earlier({ view }) {
  const done = view.history.filter((entry) => !view.prompt || entry.move !== view.prompt.id);
  const rows = [...done, ...view.passed].sort((a, b) => b.at - a.at);
  const fate = (card) => (card.verdict ? "Dismissed" : card.status === "withdrawn" ? "Taken back" : "Passed");
  return (
    rows.length > 0 &&
    html`
      <${Section} title="Earlier" name="earlier">
        <ol>
          ${rows.map(
            (row) => html`
              <li key="${row.kind}${row.id}">
                <time>${clock(row.at)}</time>
                <span class="grow" title=${row.words ?? row.text}>
                  ${row.question ? `${fate(row)}: ${row.question}` : row.text}
                </span>
                ${
                  row.question &&
                  html`
                    <${Button} kind="quiet small" icon="rotate-ccw" onClick=${() => act("recall", { card: row.id })}>
                      Recall
                    <//>
                  `
                }
              </li>
            `,
          )}
        </ol>
      <//>
    `
  );
}

function Secrets({ view, rules }) {
  const add = html`
    <${Button}
      kind="quiet small"
      icon="plus"
      label="New ${rules.hourglass_title}"
      onClick=${() => openDialog(HourglassDialog)}
    />
  `;
  return html`
    <div class="passing">
      <${Reminders} view=${view} />
      <${InScene} view=${view} rules=${rules} />
    </div>
    <${Section} title=${plural(rules.hourglass_title)} name="hourglasses" action=${add}>
      ${view.hourglasses.map(
        (hourglass) => html`
          <${HourglassTile} key=${hourglass.name} hourglass=${hourglass} />
        `,
      )}
      ${
        !view.hourglasses.length &&
        html`
          <${Empty}>What will happen if nobody stops it?<//>
        `
      }
    <//>
  `;
}

export function Play({ view, rules }) {
  const { hideSecrets, drawer } = screen.state;
  return html`
    <main class="play">
      <h1 class="unseen">Play</h1>
      <div class="centre">
        <${Stage} view=${view} rules=${rules}><${Earlier} view=${view} /><//>
        <div class="desk">
          <${TalkBox} rules=${rules} />
          <div class="desk-tools">
            <${Button}
              kind="quiet small"
              icon="sticky-note"
              disabled=${hideSecrets}
              title="Take a note (N)"
              onClick=${() => openDialog(NoteDialog)}
            >
              Note
            <//>
            <${Button} kind="quiet small" icon="clapperboard" title="New scene (C)" onClick=${newScene}>New scene<//>
            <${Button}
              kind="quiet small"
              icon="scroll-text"
              disabled=${hideSecrets}
              title="Transcript (L)"
              aria-expanded=${Boolean(drawer)}
              onClick=${toggleDrawer}
            >
              Transcript
            <//>
            <${Button} kind="quiet small" icon="eraser" title="Strike the last two minutes (Shift+X)" onClick=${strike}>
              Strike
            <//>
            <${Button}
              kind="quiet small"
              icon="flag"
              disabled=${!view.session || view.session_ended}
              onClick=${() => openDialog(EndSession)}
            >
              End session
            <//>
            <${Button}
              kind="quiet small keys-only"
              icon="keyboard"
              label="Keyboard shortcuts"
              hotkey="?"
              onClick=${() => openDialog(Help)}
            />
          </div>
        </div>
      </div>
      <div class="sides">
        <div class="side mind">
          ${
            hideSecrets
              ? html`
                  <${Callout} tone="hidden-note" icon="eye-off">Secrets are hidden.<//>
                `
              : html`
                  <${Secrets} view=${view} rules=${rules} />
                `
          }
        </div>
        <div class="side people"><${Party} view=${view} rules=${rules} /></div>
      </div>
    </main>
  `;
}
