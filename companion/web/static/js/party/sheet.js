// A PC's whole sheet. Each change is saved as it is made, and can be undone.

import { command } from "../api.js";
import { html, useState } from "../lib.js";
import { go, onStage, told } from "../shell/deeds.js";
import { MovePicker } from "../shell/palette.js";
import { closeDialog, openDialog, screen } from "../store.js";
import { Button, Section } from "../ui/basics.js";
import { Dialog } from "../ui/dialog.js";
import { Chips, Field, Form, Stepper, Switch } from "../ui/fields.js";
import { ClassField } from "./creation.js";
import { HarmBoxes, statsOf, trackValue } from "./parts.js";
import { markBox, Tags } from "./party.js";

function Numbers({ pc, rules }) {
  const tile = (label, what, value, note) => html`
    <li key=${what}>
      <span class="eyebrow">${label}</span>
      <${Stepper}
        label=${label}
        value=${value}
        onChange=${(value) => command({ do: "set", name: pc.name, what, value })}
      />
      ${
        note &&
        html`
          <small class="soft">${note}</small>
        `
      }
    </li>
  `;
  return html`
    <ul class="dials stats">
      ${statsOf(pc, rules).map(([key, { label }]) => tile(label, key, pc.stats[key] ?? 0))}
    </ul>
    <ul class="dials">
      ${Object.entries(rules.tracks).map(([key, track]) => tile(track.label, key, trackValue(pc, key, track), track.levels[trackValue(pc, key, track)]))}
      ${Object.entries(pc.holds).map(([move, held]) => tile(move, move, held, "hold"))}
    </ul>
  `;
}

const MARKS = [
  { value: "advantage", label: "Advantage" },
  { value: "disadvantage", label: "Disadvantage" },
  { value: "1", label: "+1" },
  { value: "-1", label: "−1" },
];

function NewMark({ name }) {
  const [open, setOpen] = useState(false);
  async function add({ what, condition, ongoing }) {
    const kind = Number(what) ? { bonus: Number(what) } : { edge: what };
    if (await command({ do: "mark", name, ...kind, condition: condition.trim() || null, ongoing: Boolean(ongoing) }))
      setOpen(false);
  }
  if (!open)
    return html`
      <${Button} kind="small" icon="plus" onClick=${() => setOpen(true)}>Mark<//>
    `;
  return html`
    <${Form} class="stack panel" onSubmit=${add}>
      <div class="fields">
        <${Field} label="Mark" name="what" options=${MARKS} />
        <${Field} label="Only when" name="condition" placeholder="The next roll" />
      </div>
      <div class="heading">
        <${Switch} label="Ongoing" name="ongoing" />
        <${Button} kind="primary" type="submit">Add mark<//>
      </div>
    <//>
  `;
}

function Moves({ pc, rules }) {
  const { name } = pc;
  async function learn({ move }) {
    const learnt = await command({ do: "learn", name, move, anyway: true });
    if (learnt && screen.state.view.prompt) go("play");
    else openDialog(Sheet, { name });
  }
  const learnable = { ...rules, moves: rules.moves.filter((move) => move.class_name) };
  const add = html`
    <${Button}
      kind="quiet small"
      icon="plus"
      onClick=${() => openDialog(MovePicker, { title: `Which move does ${name} gain?`, rules: learnable, onPick: learn })}
    >
      Gain a move
    <//>
  `;
  return (
    learnable.moves.length > 0 &&
    html`
      <${Section} title="Moves" action=${add}>
        <ul class="held-moves">
          ${pc.moves.map(
            (move) => html`
              <li key=${move}>
                <span class="grow">
                  <button
                    type="button"
                    class="plain"
                    title="Make this move"
                    onClick=${() => onStage({ do: "move", move, actor: name })}
                  >
                    <b>${move}</b>
                  </button>
                  <small class="soft">${rules.moves.find((each) => each.name === move)?.trigger}</small>
                </span>
                <${Button}
                  kind="quiet small"
                  icon="x"
                  label="Forget ${move}"
                  onClick=${() => command({ do: "learn", name, move, forget: true })}
                />
              </li>
            `,
          )}
        </ul>
      <//>
    `
  );
}

export function Sheet({ name, view, rules }) {
  const pc = view.party.find((each) => each.name === name);
  if (!pc) return null;
  const change = (fields) => command({ do: "character", character: { name, ...fields } });
  const headings = { ...Object.fromEntries(Object.keys(pc.details).map((key) => [key, key])), ...rules.details };
  const has = (routine) => rules.routines.includes(routine);
  return html`
    <${Dialog} title=${name} kind="wide">
      <div class="stack" tabindex="-1" data-first>
        ${
          !view.suggestions_only &&
          html`
            <${Numbers} pc=${pc} rules=${rules} />
          `
        }
      </div>
      <div class="halves">
        <div class="stack sections">
          <${Moves} pc=${pc} rules=${rules} />
          <${Section} title="Tags and marks">
            <${Tags} sheet=${{ ...pc, harm: [] }} rules=${rules} />
            <div><${NewMark} name=${name} /></div>
          <//>
          <${Section} title="Also called">
            <${Chips}
              noun="name"
              owner=${name}
              values=${pc.aliases}
              onAdd=${(alias) => command({ do: "alias", name, alias })}
              onRemove=${(alias) => change({ aliases: pc.aliases.filter((each) => each !== alias) })}
            />
          <//>
        </div>
        <div class="ruled">
          <${ClassField}
            game=${rules}
            value=${pc.class_name ?? ""}
            onChange=${({ target }) => change({ class_name: target.value.trim() || null })}
          />
          <${Field}
            label="Player"
            value=${pc.player}
            onChange=${({ target }) => change({ player: target.value.trim() || null })}
          />
          ${Object.entries(headings).map(
            ([what, label]) => html`
              <${Field}
                key=${what}
                label=${label}
                lines="1"
                value=${pc.details[what] ?? ""}
                onChange=${({ target }) => command({ do: "detail", name, what, text: target.value })}
              />
            `,
          )}
        </div>
      </div>
      ${
        !view.suggestions_only &&
        (has("Harm") || Object.keys(rules.harm.boxes).length > 0) &&
        html`
          <${Section}
            title="Harm"
            action=${html`
              <div class="row">
                ${
                  has("Harm") &&
                  html`
                    <${Button} kind="small" onClick=${() => onStage({ do: "harm", target: name })}>Take harm<//>
                  `
                }
                ${
                  has("Healing") &&
                  html`
                    <${Button} kind="small" onClick=${() => onStage({ do: "heal", target: name })}>Heal<//>
                  `
                }
              </div>
            `}
          >
            <${HarmBoxes} sheet=${pc} layout=${rules} onToggle=${markBox(name)} />
          <//>
        `
      }
      <div class="dialog-actions">
        <${Button}
          kind="quiet apart"
          icon="trash-2"
          onClick=${() => (closeDialog(), told(command({ do: "remove", what: "character", name })))}
        >
          Remove from the party
        <//>
        ${
          has("Creation") &&
          html`
            <${Button} onClick=${() => onStage({ do: "create", name })}>Fill in step by step<//>
          `
        }
        <${Button} kind="primary" onClick=${closeDialog}>Done<//>
      </div>
    <//>
  `;
}
