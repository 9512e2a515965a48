// The short forms of play.

import { command, useAnswer } from "../api.js";
import { html, useState } from "../lib.js";
import { go, onStage, told } from "../shell/deeds.js";
import { screen } from "../store.js";
import { Button, Choices } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";

/** Everyone who can be named, or only the party while secrets are hidden. */
export function useNames(view) {
  const entities = useAnswer("prep")?.entities ?? [];
  return [
    ...new Set(
      [...view.in_scene, ...view.party, ...(screen.state.hideSecrets ? [] : entities)].map((each) => each.name),
    ),
  ];
}

/** The dialog stays up until the command is taken, so that a refusal loses nothing typed. */
const start = (what) => (go("play"), command(what));

export function TargetDialog({ view, onPick }) {
  return html`
    <${FormDialog} title="On whom?" verb="Set" onSave=${({ target }) => (onPick(target.trim() || null), true)}>
      <${Field}
        label="Whom or what they act on"
        name="target"
        suggestions=${useNames(view)}
        hint="Leave it blank for nobody."
      />
    <//>
  `;
}

export function TagDialog({ view, draft = {}, quote, save = (what) => told(command(what)) }) {
  const verb = draft.do ?? "tag";
  return html`
    <${FormDialog}
      title=${verb === "tag" ? "Add a tag" : "Remove a tag"}
      onSave=${(values) => save({ do: verb, ...values })}
    >
      ${
        quote &&
        html`
          <q class="soft">${quote}</q>
        `
      }
      <div class="fields">
        <${Field} label="Who or what" name="target" required value=${draft.target} suggestions=${useNames(view)} />
        <${Field} label="Tag" name="tag" required value=${draft.tag} />
      </div>
    <//>
  `;
}

export function PlainRoll({ view, rules }) {
  const stats = Object.entries(rules.stats).map(([value, { label }]) => ({ value, label }));
  return html`
    <${FormDialog}
      title="Roll with no move"
      verb="Roll"
      onSave=${({ actor, stat }) => start({ do: "plain_roll", actor: actor || null, stat: stat || null })}
    >
      <div class="fields">
        <${Field} label="Who" name="actor" data-first options=${view.party.map((pc) => pc.name)} />
        <${Field} label="Adding" name="stat" options=${[{ value: "", label: "Nothing" }, ...stats]} />
      </div>
    <//>
  `;
}

export function HarmDialog({ view, action }) {
  return html`
    <${FormDialog}
      title=${action === "harm" ? "Inflict harm" : "Heal someone"}
      verb="Go on"
      onSave=${({ target }) => start({ do: action, target })}
    >
      <${Field} label="Who" name="target" required suggestions=${useNames(view)} />
    <//>
  `;
}

export const Modifier = () => html`
  <${FormDialog}
    title="A one-off modifier"
    verb="Add"
    onSave=${({ amount, reason }) => command({ do: "modify", amount: Number(amount), reason })}
  >
    <div class="fields">
      <${Field} label="Amount" name="amount" type="number" value="1" required data-first />
      <${Field} label="For" name="reason" placeholder="High ground" />
    </div>
  <//>
`;

const CHANGES = [
  { value: "dice", label: "Other dice" },
  { value: "total", label: "Their total" },
  { value: "modify", label: "A modifier" },
  { value: "reroll", label: "Reroll" },
];

export function ChangeRoll({ roll }) {
  const [how, setHow] = useState(roll.faces.length ? "dice" : "total");
  const save = ({ dice, total, amount }) =>
    command({
      id: roll.id,
      ...{
        dice: { do: "change_roll", dice: dice?.match(/\d+/g)?.map(Number) },
        total: { do: "change_roll", total: Number(total) },
        modify: { do: "modify", amount: Number(amount) },
        reroll: { do: "change_roll" },
      }[how],
    });
  return html`
    <${FormDialog} title="Change the roll" verb="Change" onSave=${save}>
      <${Choices} label="What changes" options=${CHANGES} value=${how} onChange=${setHow} />
      ${
        how === "dice" &&
        html`
          <${Field}
            label="The faces"
            name="dice"
            required
            pattern="\\D*\\d+(\\D+\\d+)*\\D*"
            value=${roll.faces.join(" ")}
          />
        `
      }
      ${
        how === "total" &&
        html`
          <${Field} label="The total, with everything added" name="total" type="number" required value=${roll.total} />
        `
      }
      ${
        how === "modify" &&
        html`
          <${Field} label="Add" name="amount" type="number" required value="1" />
        `
      }
      <p class="soft">What followed from the old result is taken back.</p>
    <//>
  `;
}

export function EndSession({ view }) {
  const closing = useAnswer("closing_move_due");
  async function end() {
    const ended = await command({ do: "end_session" });
    if (ended) go(`sessions/${view.session}`);
    return ended;
  }
  return html`
    <${FormDialog} title="End session ${view.session}?" verb="End and write the recap" onSave=${end}>
      <p>Listening stops, and the recaps are written for you and for the players.</p>
      ${
        closing &&
        html`
          <div>
            <${Button} icon="flag" onClick=${() => onStage({ do: "move", move: closing })}>Play ${closing} first<//>
          </div>
        `
      }
    <//>
  `;
}
