// Notes, search across the campaign, and whatever is waiting for the World's review.

import { command, useAnswer } from "../api.js";
import { html, useEffect, useState } from "../lib.js";
import { CardRow } from "../play/card.js";
import { told } from "../shell/deeds.js";
import { openDialog, screen } from "../store.js";
import { Button, Empty, Icon, Section } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { Paged } from "../ui/paged.js";
import { capital, listOf } from "../words.js";

const STATUSES = ["open", "paid off", "dropped"];
const SEARCH_AFTER_MS = 200;

const when = (session) => (session ? `Session ${session}` : "Prep");
const remove = (note) => told(command({ do: "remove", what: "note", name: String(note.id) }));
const showLine = (line) => screen.set({ drawer: { line } });

/** For a new note, a `draft` from a card or a line, or a `note` to edit. */
export function NoteDialog({ note, draft, save = (what) => told(command(what)) }) {
  function onSave({ text, about = "" }) {
    if (!note) return save({ ...draft, do: "note", text });
    return command({
      do: "edit_note",
      id: note.id,
      text,
      about: about === note.about.join(", ") ? null : listOf(about),
    });
  }
  return html`
    <${FormDialog}
      title=${note ? "Edit the note" : "Take a note"}
      onSave=${onSave}
      onRemove=${note && (() => remove(note))}
    >
      <${Field}
        label="Note"
        name="text"
        lines="3"
        required
        data-enter-saves
        value=${(note ?? draft)?.text}
        hint="It comes back when anyone in it is named."
      />
      ${
        note &&
        html`
          <${Field} label="About" name="about" value=${note.about.join(", ")} />
        `
      }
    <//>
  `;
}

function Note({ note }) {
  const settle = (status, label, icon) => html`
    <${Button} kind="quiet small" icon=${icon} onClick=${() => told(command({ do: "edit_note", id: note.id, status }))}>
      ${label}
    <//>
  `;
  return html`
    <article class="panel note ${note.confirmed ? "" : "unconfirmed"}">
      <p class="note-text">${note.text}</p>
      <div class="row">
        <span class="small soft">${[`No. ${note.id}`, when(note.session), note.move].filter(Boolean).join(" · ")}</span>
        ${note.about.map(
          (name) => html`
            <span class="chip">${name}</span>
          `,
        )}
        <div class="row note-tools">
          ${
            note.line &&
            html`
              <${Button}
                kind="quiet small"
                icon="scroll-text"
                label="Show the line"
                onClick=${() => showLine(note.line)}
              />
            `
          }
          <${Button} kind="quiet small" icon="pencil" label="Edit" onClick=${() => openDialog(NoteDialog, { note })} />
          ${
            !note.confirmed
              ? html`
                  ${settle("open", "Keep", "check")}
                  <${Button} kind="quiet small" icon="x" onClick=${() => remove(note)}>Discard<//>
                `
              : note.status === "open"
                ? html`
                    ${settle("paid off", "Paid off", "check")}${settle("dropped", "Drop", "x")}
                  `
                : settle("open", "Reopen", "rotate-ccw")
          }
        </div>
      </div>
    </article>
  `;
}

function Hits({ query }) {
  const hits = useAnswer("search", { query });
  return html`
    <${Section} title="Found">
      ${hits?.map(
        (hit) => html`
          <article class="panel note">
            <p class="note-text">
              ${
                hit.speaker &&
                html`
                  <b>${hit.speaker}</b>
                  ${" "}
                `
              }${hit.text}
            </p>
            <div class="heading">
              <span class="small soft">
                ${hit.kind === "note" ? `Note, ${hit.status}` : "Said"} · ${when(hit.session)}
              </span>
              ${
                hit.line &&
                html`
                  <${Button} kind="quiet small" icon="scroll-text" onClick=${() => showLine(hit.line)}>In the talk<//>
                `
              }
            </div>
          </article>
        `,
      )}
      ${
        hits?.length === 0 &&
        html`
          <${Empty}>Nothing like that was said or noted.<//>
        `
      }
    <//>
  `;
}

function Shelf({ view }) {
  const [status, setStatus] = useState("open");
  const notes = useAnswer("notes", { status });
  const cards = useAnswer("review", {}, `${screen.state.revision} ${view.importing}`) ?? [];
  const [unconfirmed, confirmed] = [false, true].map(
    (wanted) => notes?.filter((note) => note.confirmed === wanted) ?? [],
  );
  const draw = (note) => html`
    <${Note} key=${note.id} note=${note} />
  `;
  const filter = html`
    <div class="row tight">
      ${STATUSES.map(
        (each) => html`
          <${Button} kind="quiet small" aria-pressed=${each === status} onClick=${() => setStatus(each)}>
            ${capital(each)}
          <//>
        `,
      )}
    </div>
  `;
  return html`
    ${
      unconfirmed.length + cards.length > 0 &&
      html`
        <${Section} title="Caught from the talk, for your review">
          <${Paged} items=${unconfirmed} draw=${draw} />
          <ul>
            ${cards.map(
              (card) => html`
                <${CardRow} key=${card.id} card=${card} />
              `,
            )}
          </ul>
        <//>
      `
    }
    <${Section} title="Notes" action=${filter}>
      <${Paged} items=${confirmed} draw=${draw} />
      ${
        notes &&
        !confirmed.length &&
        html`
          <${Empty}>
            ${status === "open" ? "No open notes. Say “note to self…” during play, or press N." : `No ${status} notes.`}
          <//>
        `
      }
    <//>
  `;
}

export function Notes({ view, path: [asked = ""] }) {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useEffect(() => setTyped(new URLSearchParams(`q=${asked}`).get("q")), [asked]);
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), SEARCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return html`
    <main class="page narrow">
      <h1 class="unseen">Notes</h1>
      <div class="row tight">
        <label class="search grow">
          <${Icon} name="search" />
          <input
            type="search"
            aria-label="Search every session"
            placeholder="Search every session: what did we promise…?"
            maxlength="500"
            value=${typed}
            onInput=${({ target }) => setTyped(target.value)}
          />
        </label>
        <${Button} kind="primary large" icon="plus" hotkey="N" onClick=${() => openDialog(NoteDialog)}>Note<//>
      </div>
      ${
        query
          ? html`
              <${Hits} query=${query} />
            `
          : html`
              <${Shelf} view=${view} />
            `
      }
    </main>
  `;
}
