// Any move or command in a few letters.

import { act } from "../api.js";
import { html, useLayoutEffect, useRef, useState } from "../lib.js";
import { Sheet } from "../party/sheet.js";
import { closeDialog, openDialog, screen } from "../store.js";
import { Icon } from "../ui/basics.js";
import { Dialog } from "../ui/dialog.js";
import { deeds, go, onStage, told } from "./deeds.js";
import { best, isCommand } from "./matching.js";

const MOST_LISTED = 40;

function Finder({ title, placeholder, itemsFor }) {
  const [query, setQuery] = useState("");
  const [at, setAt] = useState(0);
  const input = useRef();
  const items = itemsFor(query).slice(0, MOST_LISTED);
  useLayoutEffect(() => void document.getElementById(`found-${at}`)?.scrollIntoView({ block: "nearest" }), [at]);
  function choose(item) {
    if (item.fill) return (setQuery(item.fill), setAt(0), input.current.focus());
    closeDialog();
    item.run();
  }
  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step) setAt((at + step + items.length) % (items.length || 1));
    else if (items[at]) choose(items[at]);
  }
  return html`
    <${Dialog} title=${title} kind="palette" bare>
      <div class="palette-input">
        <${Icon} name="search" />
        <input
          ref=${input}
          role="combobox"
          aria-label=${title}
          aria-expanded="true"
          aria-controls="found"
          aria-activedescendant=${items.length ? `found-${at}` : null}
          placeholder=${placeholder}
          autocomplete="off"
          value=${query}
          onInput=${({ target }) => (setQuery(target.value), setAt(0))}
          onKeyDown=${onKeyDown}
        />
      </div>
      <ul id="found" role="listbox" aria-label="Matches" hidden=${!items.length}>
        ${items.map(
          (item, index) => html`
            <li
              id="found-${index}"
              role="option"
              aria-selected=${index === at}
              onClick=${() => choose(item)}
              onMouseMove=${() => setAt(index)}
            >
              <b>${item.label}</b>
              <span class="soft">${item.hint}</span>
              <small class="soft">${item.note}</small>
            </li>
          `,
        )}
      </ul>
      ${
        !items.length &&
        html`
          <p class="soft nothing">Nothing by that name.</p>
        `
      }
    <//>
  `;
}

/** The table's own moves come first; those that nobody holds can still be made. */
function moveItems({ party }, { moves }, pick) {
  const items = moves.map((move) => {
    const holders = party.filter((pc) => pc.moves.includes(move.name)).map((pc) => pc.name);
    const remote = Boolean(move.class_name) && !holders.length;
    return {
      label: move.name,
      aliases: move.aliases,
      hint: move.trigger,
      note: holders.join(", ") || move.class_name || "Move",
      remote,
      run: () => pick({ move: move.name, anyway: remote, ...(holders.length === 1 && { actor: holders[0] }) }),
    };
  });
  return items.sort((a, b) => a.remote - b.remote);
}

export const MovePicker = ({ view, rules, title = "Which move?", onPick }) => html`
  <${Finder} title=${title} placeholder=${title} itemsFor=${(query) => best(query, moveItems(view, rules, onPick))} />
`;

export function Palette({ view, rules }) {
  const moves = moveItems(view, rules, (move) => onStage({ do: "move", ...move }));
  const items = [
    ...moves.filter((move) => !move.remote),
    ...view.offers.map((offer) => ({
      label: offer.label,
      hint: offer.cost,
      note: offer.command.actor,
      run: () => onStage(offer.command),
    })),
    ...deeds()
      .slice(1)
      .map((deed) => ({ ...deed, note: deed.keys?.[0].toUpperCase() })),
    ...view.party.map(({ name }) => ({ label: name, note: "Sheet", run: () => openDialog(Sheet, { name }) })),
    ...rules.grammar
      .filter(({ usage }) => /^[a-z]+ /.test(usage))
      .map(({ usage, meaning }) => ({
        label: usage,
        hint: meaning,
        note: "Command",
        remote: true,
        fill: `${usage.split(" ")[0]} `,
      })),
    ...moves.filter((move) => move.remote),
  ];
  function itemsFor(query) {
    const found = best(query, items);
    const typed = { label: query, note: "Run this command", run: () => told(act("typed", { text: query })) };
    const search = {
      label: `Search for “${query.trim()}”`,
      note: "Notes and talk",
      run: () => go(`notes/${encodeURIComponent(query.trim())}`),
    };
    const named = found.filter((item) => !item.fill && item.label.toLowerCase().startsWith(query.trim().toLowerCase()));
    const runs = isCommand(query.toLowerCase(), rules) && /\S \S|\d/.test(query) ? [typed] : [];
    return [
      ...new Set([
        ...named.filter((item) => !item.remote),
        ...runs,
        ...found,
        ...(query.trim() && !screen.state.hideSecrets ? [search] : []),
      ]),
    ];
  }
  return html`
    <${Finder} title="Find a move or command" placeholder="A move, a command, a name…" itemsFor=${itemsFor} />
  `;
}
