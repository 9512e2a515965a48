// A new PC. The guided way is a procedure like any move, so the stage asks its questions.

import { command } from "../api.js";
import { html, useState } from "../lib.js";
import { go } from "../shell/deeds.js";
import { toast } from "../store.js";
import { Choices } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";

const WAYS = [
  { value: "guided", label: "Step by step", hint: "Class, stats and choices, one question at a time" },
  { value: "quick", label: "They have a paper sheet", hint: "A name and a class are enough" },
];

const NO_CLASS = "No class yet";

/** One of the game's classes, or any name in a game that does not list them all. */
export function ClassField({ game, ...rest }) {
  const classes = Object.keys(game.classes);
  const choices = game.open_classes
    ? { suggestions: classes, placeholder: NO_CLASS }
    : { options: [{ value: "", label: NO_CLASS }, ...classes] };
  return (
    (game.open_classes || classes.length > 0) &&
    html`
      <${Field} label="Class" ...${choices} ...${rest} />
    `
  );
}

export function NewCharacter({ view, rules }) {
  const guides = rules.routines.includes("Creation");
  const [way, setWay] = useState(guides && !view.suggestions_only ? "guided" : "quick");
  function save({ name, player, class_name }) {
    if (view.party.some((pc) => pc.name.toLowerCase() === name.trim().toLowerCase())) {
      return toast(`${name} is in the party already.`, { failed: true });
    }
    go("play");
    const who = { name, player: player.trim() || null };
    return command(
      way === "guided"
        ? { do: "create", ...who }
        : { do: "character", character: { ...who, class_name: class_name?.trim() || null } },
    );
  }
  return html`
    <${FormDialog} title="New character" verb=${way === "guided" ? "Begin" : "Add"} onSave=${save}>
      <div class="fields">
        <${Field} label="Character’s name" name="name" required />
        <${Field} label="Played by" name="player" placeholder="Optional" />
      </div>
      ${
        guides &&
        html`
          <${Choices} label="How" options=${WAYS} value=${way} onChange=${setWay} />
        `
      }
      ${
        way === "quick" &&
        html`
          <${ClassField} game=${rules} name="class_name" />
        `
      }
    <//>
  `;
}
