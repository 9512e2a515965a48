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

export const classOptions = (classes) => [{ value: "", label: "No class yet" }, ...classes];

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
        : { do: "character", character: { ...who, class_name: class_name || null } },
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
        Object.keys(rules.classes).length > 0 &&
        html`
          <${Field} label="Class" name="class_name" options=${classOptions(Object.keys(rules.classes))} />
        `
      }
    <//>
  `;
}
