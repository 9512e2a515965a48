// The party and those on stage with them, at a glance and editable in place.

import { command } from "../api.js";
import { html, useEffect, useRef } from "../lib.js";
import { EntityDialog } from "../prep/people.js";
import { openDialog } from "../store.js";
import { Button, Icon, Section } from "../ui/basics.js";
import { Chips } from "../ui/fields.js";
import { count } from "../words.js";
import { NewCharacter } from "./creation.js";
import { Figures, harmLabel } from "./parts.js";
import { Sheet } from "./sheet.js";

export const markBox = (name) => (box, marked) => command({ do: "box", name, box, marked });

/** All that someone is carrying: harm, marks, hold and tags. */
export function Tags({ sheet, rules, hurts }) {
  const { name } = sheet;
  const more =
    hurts &&
    rules.routines.includes("Harm") &&
    html`
      <button
        type="button"
        class="chip add inflict"
        title="Inflict harm"
        aria-label="Inflict harm on ${name}"
        onClick=${() => command({ do: "harm", target: name })}
      >
        <${Icon} name="heart-crack" />
        <span>harm</span>
      </button>
    `;
  return html`
    <${Chips}
      noun="tag"
      icon="tag"
      owner=${name}
      values=${sheet.tags}
      more=${more}
      onAdd=${(tag) => command({ do: "tag", target: name, tag })}
      onRemove=${(tag) => command({ do: "untag", target: name, tag })}
    >
      ${sheet.harm.map(
        (box) => html`
          <button
            type="button"
            class="chip hurt"
            key=${box}
            title="Clear this harm"
            aria-label="Clear ${harmLabel(box, rules)} from ${name}"
            onClick=${() => markBox(name)(box, false)}
          >
            ${harmLabel(box, rules)}
            <${Icon} name="x" />
          </button>
        `,
      )}
      ${sheet.marks.map(
        (mark) => html`
          <button
            type="button"
            class="chip ${mark.edge ?? "gold"}"
            key=${mark.id}
            title="Remove “${mark.label}”"
            aria-label="Remove ${mark.label} from ${name}"
            onClick=${() => command({ do: "unmark", name, id: mark.id })}
          >
            <span>${mark.label}</span>
            <${Icon} name="x" />
          </button>
        `,
      )}
      ${Object.entries(sheet.holds ?? {}).map(
        ([move, held]) =>
          held > 0 &&
          html`
            <span class="chip gold">${move}: ${held}</span>
          `,
      )}
    <//>
  `;
}

const Offers = ({ offers }) =>
  offers.length > 0 &&
  html`
    <details class="small">
      <summary>${count(offers.length, "thing")} they can do now</summary>
      <div class="offers">
        ${offers.map(
          (offer) => html`
            <button type="button" class="chip" onClick=${() => command(offer.command)}>
              ${offer.label}${
                offer.cost &&
                html`
                  <span class="cost">${offer.cost}</span>
                `
              }
            </button>
          `,
        )}
      </div>
    </details>
  `;

function Member({ pc, view, rules }) {
  const { name } = pc;
  const open = () => openDialog(Sheet, { name });
  const acting = view.prompt?.actor === name;
  const panel = useRef();
  useEffect(() => {
    // Only where the party has a column of its own, or the stage would scroll away.
    const column = panel.current.closest(".side");
    if (acting && column.scrollHeight > column.clientHeight) panel.current.scrollIntoView({ block: "nearest" });
  }, [acting]);
  return html`
    <article ref=${panel} class="panel member ${acting ? "acting" : ""}" aria-label=${name}>
      <h3>
        <button type="button" class="plain" title="Open the sheet" onClick=${open}>${name}</button>
        <small>${[pc.class_name, pc.player].filter(Boolean).join(" · ")}</small>
      </h3>
      ${
        !view.suggestions_only &&
        html`
          <${Figures} pc=${pc} layout=${rules} onChange=${(what, value) => command({ do: "set", name, what, value })} />
        `
      }
      <${Tags} sheet=${pc} rules=${rules} hurts=${!view.suggestions_only} />
      <${Offers} offers=${view.offers.filter((offer) => offer.command.actor === name)} />
    </article>
  `;
}

export const Party = ({ view, rules }) => html`
  <${Section}
    title="Party"
    name="party"
    action=${html`
      <${Button} kind="quiet small" icon="plus" label="New character" onClick=${() => openDialog(NewCharacter)} />
    `}
  >
    ${view.party.map(
      (pc) => html`
        <${Member} key=${pc.name} pc=${pc} view=${view} rules=${rules} />
      `,
    )}
  <//>
`;

export function Someone({ entity, rules, children }) {
  return html`
    <article class="panel member someone" aria-label=${entity.name}>
      <h3>
        <button type="button" class="plain" title="Edit" onClick=${() => openDialog(EntityDialog, { entity })}>
          ${entity.name}
        </button>
        <small>${[entity.kind !== "npc" && entity.kind, entity.secret && "secret"].filter(Boolean).join(" · ")}</small>
      </h3>
      ${children}
      <${Tags} sheet=${entity} rules=${rules} />
    </article>
  `;
}

export const InScene = ({ view, rules }) =>
  view.in_scene.length > 0 &&
  html`
    <${Section} title="In the talk" name="in-talk">
      ${view.in_scene.map(
        (entity) => html`
          <${Someone} key=${entity.name} entity=${entity} rules=${rules} />
        `,
      )}
    <//>
  `;
