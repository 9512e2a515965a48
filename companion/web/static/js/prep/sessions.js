// Past sessions and their recaps, and bringing in a recording.

import { act, actSlowly, ask, complain, NO_ANSWER, useAnswer } from "../api.js";
import { html, useEffect, useRef, useState } from "../lib.js";
import { screen } from "../store.js";
import { Button, Empty, Section } from "../ui/basics.js";
import { confirm } from "../ui/dialog.js";
import { Field, Form } from "../ui/fields.js";
import { Prose } from "../ui/prose.js";
import { day } from "../words.js";

const LOOK_FOR_PROSE_MS = 8000;

function Upload({ importing }) {
  const picker = useRef();
  const [sent, setSent] = useState(null);
  function send({ target }) {
    const [file] = target.files;
    const request = new XMLHttpRequest(); // Unlike fetch, it says how far an upload has got.
    request.open("POST", `api/upload?name=${encodeURIComponent(file.name)}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => setSent(loaded / total);
    request.onloadend = () => {
      setSent(null);
      if (request.status !== 200) complain(new Error(request.response?.error ?? (request.statusText || NO_ANSWER)));
    };
    request.send(file);
    target.value = "";
  }
  const share = sent ?? importing;
  return share === null
    ? html`
        <${Button}
          icon="upload"
          title="Audio, video or a transcript, as a new session"
          onClick=${() => picker.current.click()}
        >
          Import a recording
        <//>
        <input type="file" hidden ref=${picker} onChange=${send} />
      `
    : html`
        <label class="small soft">
          ${sent === null ? "Listening to the recording…" : "Uploading…"}
          <progress value=${share} />
        </label>
      `;
}

/** `drafts` holds what has been typed and not saved, so that it outlasts a look at another recap. */
function Recap({ view, session, kind, drafts }) {
  const id = `${view.campaign} ${session} ${kind}`;
  const [editing, setEditing] = useState(drafts.get(id) ?? null);
  const stopEditing = () => (drafts.delete(id), setEditing(null));
  const [writing, setWriting] = useState(false);
  const [looks, setLooks] = useState(0);
  // An LLM writes its prose in the background, after the session has ended.
  useEffect(() => {
    const timer = view.llm.state !== "off" && setInterval(() => setLooks((before) => before + 1), LOOK_FOR_PROSE_MS);
    return () => clearInterval(timer);
  }, [view.llm.state]);
  const recap = useAnswer("recap", { session, kind }, `${screen.state.revision} ${looks}`);
  async function save(text) {
    const saved = await act("edit_recap", { session, kind, text, shown: editing.shown });
    if (saved) stopEditing();
    return saved;
  }
  const drop = () =>
    confirm(
      "Drop all your edits?",
      "What you cut from this recap returns. Undo cannot bring back what you wrote.",
      "Drop",
      () => save(null),
    );
  async function download(obsidian) {
    const wanted = await ask("recap", { session, kind, obsidian });
    if (!wanted) return;
    const href = URL.createObjectURL(new Blob([wanted.markdown], { type: "text/markdown" }));
    Object.assign(document.createElement("a"), { href, download: `${id}.md` }).click();
    URL.revokeObjectURL(href);
  }
  const edit = () => setEditing({ shown: recap.markdown, text: recap.markdown });
  const write = () => (setWriting(true), actSlowly("write_prose", { session }).then(() => setWriting(false)));
  if (!recap) return null;
  if (editing !== null) {
    return html`
      <${Form} onSubmit=${({ text }) => save(text)}>
        <${Field}
          label="Markdown"
          name="text"
          lines="20"
          value=${editing.text}
          onInput=${({ target }) => drafts.set(id, { ...editing, text: target.value })}
          hint="Your edits are kept when the recap is written again."
        />
        <div class="dialog-actions">
          <${Button} kind="quiet apart" onClick=${drop}>Drop all my edits<//>
          <${Button} kind="quiet" onClick=${stopEditing}>Cancel<//>
          <${Button} kind="primary" type="submit">Save<//>
        </div>
      <//>
    `;
  }
  return html`
    <div class="row recap-tools">
      <${Button} kind="quiet small" icon="pencil" onClick=${edit}>Edit<//>
      <${Button} kind="quiet small" icon="download" onClick=${() => download(false)}>Markdown<//>
      <${Button} kind="quiet small" icon="download" onClick=${() => download(true)}>For Obsidian<//>
      <${Button} kind="quiet small" icon="printer" onClick=${() => print()}>Print<//>
      ${
        view.llm.state !== "off" &&
        html`
          <${Button} kind="quiet small" icon="sparkles" disabled=${writing} onClick=${write}>
            ${writing ? "Writing…" : "Have the LLM write it"}
          <//>
        `
      }
    </div>
    <${Prose} rendered=${recap.html} onLine=${(line) => screen.set({ drawer: { line } })} />
  `;
}

function Session({ view, rules, session, kind }) {
  const [drafts] = useState(() => new Map());
  const kinds = {
    world: `For the ${rules.gm_title}`,
    players: "For the players",
    previously: "Previously…",
    prep: "Prep sheet",
  };
  const shown = Object.hasOwn(kinds, kind) ? kind : "world";
  const text =
    "Its talk, its recaps and the notes taken from its talk, even those you kept, are erased for good, from the backups too. What it changed on sheets stays. Undo cannot bring it back.";
  const erase = () => confirm(`Delete session ${session}?`, text, "Delete", () => act("delete_session", { session }));
  return html`
    <div class="stack">
      <div class="row recap-tools">
        <nav class="row grow" aria-label="Recaps">
          ${Object.entries(kinds).map(
            ([each, label]) => html`
              <a class="tab" href="#/sessions/${session}/${each}" aria-current=${each === shown && "page"}>${label}</a>
            `,
          )}
        </nav>
        <${Button} kind="quiet small" icon="scroll-text" onClick=${() => screen.set({ drawer: { session } })}>
          Transcript
        <//>
        <${Button} kind="quiet small" icon="trash-2" label="Delete session ${session}" onClick=${erase} />
      </div>
      <div class="panel sheet-of-paper stack">
        <${Recap} key="${session} ${shown}" view=${view} session=${session} kind=${shown} drafts=${drafts} />
      </div>
    </div>
  `;
}

export function Sessions({ view, rules, path: [wanted, kind] }) {
  const sessions = useAnswer("sessions", {}, `${screen.state.revision} ${view.importing}`);
  const session = (sessions?.find((each) => each.number === Number(wanted)) ?? sessions?.[0])?.number;
  return html`
    <main class="page sessions">
      <${Section} title="Sessions" name="session-list">
        <${Upload} importing=${view.importing} />
        <nav aria-label="Past sessions">
          ${sessions?.map(
            ({ number, started_at }) => html`
              <a class="tab" href="#/sessions/${number}" aria-current=${number === session && "page"}>
                <b>Session ${number}</b>
                <small>${number === view.session && !view.session_ended ? "Under way" : day(started_at)}</small>
              </a>
            `,
          )}
        </nav>
      <//>
      ${
        session
          ? html`
              <${Session} view=${view} rules=${rules} session=${session} kind=${kind} />
            `
          : sessions &&
            html`
              <div><${Empty}>Recaps appear here once you have played.<//></div>
            `
      }
    </main>
  `;
}
