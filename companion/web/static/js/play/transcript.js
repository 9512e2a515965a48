// The transcript, in a drawer. Any line can be corrected, or made into a move, a note or a tag.

import { act, useAnswer } from "../api.js";
import { html, useLayoutEffect, useRef, useState } from "../lib.js";
import { NoteDialog } from "../prep/notes.js";
import { go, toggleDrawer, told } from "../shell/deeds.js";
import { openDialog, screen } from "../store.js";
import { Button, Empty, Icon } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Field, Switch } from "../ui/fields.js";
import { clock } from "../words.js";
import { TagDialog, useNames } from "./dialogs.js";

const PAGE = 80;
const NEAR_THE_END_PX = 60;

const wordsOf = (text) => text.match(/[\p{L}\d'’]+/gu) ?? [];

/** When a correction puts a known name in the place of other words, those words are how it was heard. */
function misheard(before, after, names) {
  const [old, fixed] = [wordsOf(before), wordsOf(after)];
  const same = (a, b) => a.toLowerCase() === b.toLowerCase();
  while (old.length && fixed.length && same(old[0], fixed[0])) (old.shift(), fixed.shift());
  while (old.length && fixed.length && same(old.at(-1), fixed.at(-1))) (old.pop(), fixed.pop());
  const known = (words) => names.find((name) => same(name, words.join(" ")));
  return old.length && old.length <= 4 && known(fixed) && !known(old)
    ? { heard: old.join(" "), name: known(fixed) }
    : null;
}

function Correction({ view, rules, line }) {
  const [text, setText] = useState(line.text);
  const alias = misheard(line.text, text, useNames(view));
  const speakers = [
    { value: "", label: "Unknown" },
    ...new Set([rules.gm_title, ...view.party.map((pc) => pc.name), line.speaker].filter(Boolean)),
  ];
  const save = async ({ speaker, secret, teach }) =>
    (await act("correct_line", { line: line.id, text, speaker: speaker || null, secret: Boolean(secret) })) &&
    (!teach || told(act("teach_name", alias)));
  return html`
    <${FormDialog} title="Correct the line" onSave=${save}>
      <${Field}
        label="What was said"
        lines="2"
        required
        data-enter-saves
        value=${line.text}
        onInput=${({ target }) => setText(target.value)}
      />
      ${
        alias &&
        html`
          <${Switch}
            name="teach"
            defaultChecked
            label="“${alias.heard}” always means ${alias.name}"
            hint="Mends past lines too."
          />
        `
      }
      <${Field} label="Speaker" name="speaker" options=${speakers} value=${line.speaker ?? ""} />
      <${Switch} name="secret" defaultChecked=${line.secret} label="Keep it from the players" />
    <//>
  `;
}

function Line({ line, open, onOpen }) {
  const toMove = async () =>
    (await act("move_from_line", { line: line.id })) && (screen.set({ drawer: false }), go("play"));
  return html`
    <li class="line ${open ? "open" : ""}" id="said-${line.id}">
      <button type="button" class="plain" aria-expanded=${open} onClick=${onOpen}>
        <time>${clock(line.at)}</time>
        <span>
          ${
            line.speaker &&
            html`
              <b>${line.speaker}</b>
              ${" "}
            `
          }${line.text}
          ${
            line.secret &&
            html`
              <span class="secret" title="Kept from the players"><${Icon} name="lock" /></span>
            `
          }
        </span>
      </button>
      ${
        open &&
        html`
          <div class="row">
            <${Button} kind="small" icon="pencil" onClick=${() => openDialog(Correction, { line })}>Correct<//>
            <${Button} kind="small" icon="swords" onClick=${toMove}>Move<//>
            <${Button}
              kind="small"
              icon="sticky-note"
              onClick=${() => openDialog(NoteDialog, { draft: { text: line.text, line: line.id } })}
            >
              Note
            <//>
            <${Button} kind="small" icon="tag" onClick=${() => openDialog(TagDialog, { quote: line.text })}>Tag<//>
          </div>
        `
      }
    </li>
  `;
}

/** `place` names a `line` to open at, or a `session` to read; with neither, the drawer follows the talk. */
function Lines({ view, place }) {
  const [count, setCount] = useState(PAGE);
  const [open, setOpen] = useState(place.line);
  const live = !place.line && !place.session;
  const lines = useAnswer(
    "lines",
    { around: place.line, session: place.session, count },
    `${screen.state.revision} ${view.last_line}`,
  );
  const list = useRef();
  const following = useRef(true);
  useLayoutEffect(() => {
    if (!lines || !following.current) return;
    if (live) list.current.scrollTop = list.current.scrollHeight;
    else
      (document.getElementById(`said-${place.line}`)?.scrollIntoView({ block: "center" }), (following.current = false));
  }, [lines]);
  function onScroll({ target }) {
    following.current = live && target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_THE_END_PX;
  }
  const more =
    lines?.length >= count &&
    html`
      <${Button} kind="quiet" onClick=${() => setCount(count + 4 * PAGE)}>${live ? "Earlier" : "Later"} lines<//>
    `;
  return html`
    <div class="lines" ref=${list} onScroll=${onScroll}>
      ${live && more}
      <ol>
        ${lines?.map(
          (line) => html`
            <${Line}
              key=${line.id}
              line=${line}
              open=${open === line.id}
              onOpen=${() => ((following.current = false), setOpen(open === line.id ? null : line.id))}
            />
          `,
        )}
      </ol>
      ${!live && more}
      ${
        lines?.length === 0 &&
        html`
          <${Empty}>Nothing has been said.<//>
        `
      }
    </div>
  `;
}

export const Drawer = ({ view, place }) => html`
  <aside class="drawer" aria-label="Transcript">
    <div class="heading">
      <h2>Transcript</h2>
      <${Button} kind="quiet" icon="x" label="Close the transcript" hotkey="L" onClick=${toggleDrawer} />
    </div>
    <${Lines} key=${place} view=${view} place=${place} />
  </aside>
`;
