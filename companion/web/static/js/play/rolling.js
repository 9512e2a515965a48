// Waiting for the dice: typed, tapped, said aloud, or rolled by the companion.

import { command } from "../api.js";
import { useKeys } from "../keys.js";
import { html, useState } from "../lib.js";
import { hearing } from "../shell/bar.js";
import { openDialog } from "../store.js";
import { Button } from "../ui/basics.js";
import { Die } from "../ui/drawings.js";
import { Form, useFocus } from "../ui/fields.js";
import { capital } from "../words.js";
import { Modifier } from "./dialogs.js";
import { expectChange } from "./focus.js";
import { repeated, toggled } from "./questions.js";
import { Edge, Terms } from "./result.js";

const MOST_FACES_SHOWN = 12;
const FEW_SWITCHES = 7;

function Total({ typed, isFace, onType, onTotal, onClose }) {
  return html`
    <${Form} class="row tight" onSubmit=${({ total }) => onTotal(Number(total))}>
      <label for="total">${isFace ? "The face" : "Total, with everything added"}</label>
      <input
        id="total"
        name="total"
        type="number"
        required
        value=${typed}
        onInput=${({ target }) => onType(target.value)}
        ref=${useFocus()}
        onKeyDown=${({ key }) => key === "Escape" && onClose()}
      />
      <${Button} kind="primary" type="submit" hotkey="Enter">Use ${isFace ? "face" : "total"}<//>
    <//>
  `;
}

function Switches({ options }) {
  const [all, setAll] = useState(false);
  const on = repeated(options);
  // A choice of one among several, such as the stat, gets a row to itself.
  const rowOf = (option) =>
    option?.group && options.filter(({ group }) => group === option.group).length > 2 ? option.group : null;
  const shown = options.filter((each) => all || options.length <= FEW_SWITCHES || !each.minor || each.picked);
  return html`
    <div class="chips switches" role="group" aria-label="What bears on the roll">
      ${shown.map(
        (option, at) => html`
          ${
            at > 0 &&
            rowOf(option) !== rowOf(shown[at - 1]) &&
            html`
              <hr />
            `
          }
          <button
            type="button"
            class="chip"
            aria-pressed=${option.picked > 0}
            disabled=${!option.enabled && !option.picked}
            title=${option.why_not}
            onClick=${() => command({ do: "answer", picks: toggled(on, option, options) })}
          >
            ${option.label}${option.picked > 1 && ` ×${option.picked}`}${
              option.cost &&
              html`
                <span class="cost">${option.cost}</span>
              `
            }
          </button>
        `,
      )}
      ${
        shown.length < options.length &&
        html`
          <button type="button" class="chip add" onClick=${() => setAll(true)}>
            ${options.length - shown.length} more…
          </button>
        `
      }
      <button type="button" class="chip add" onClick=${() => openDialog(Modifier)}>Modifier…</button>
    </div>
  `;
}

export function Rolling({ prompt, rules }) {
  const { dice, sides, terms, edge, outcomes } = prompt.roll;
  const [faces, setFaces] = useState([]);
  const [total, setTotal] = useState(null);
  const [mayBeFace, setMayBeFace] = useState(false);
  const isFace = mayBeFace && Number(total) <= sides;
  const askTotal = () => (setMayBeFace(false), setTotal(""));
  const type = (key) => setTotal((before) => (before ?? "") + key);
  function roll(how) {
    expectChange();
    setFaces([]);
    return command({ do: "roll", ...how });
  }
  function enter(face) {
    const next = [...faces, face];
    if (next.length === dice) roll({ dice: next });
    else setFaces(next);
  }
  function digit(key) {
    const number = Number(key);
    if (total !== null || (number > sides && !faces.length)) type(key);
    // On a big die, a digit that can start a longer face waits for the rest.
    else if (number >= 1 && number * 10 <= sides) (setMayBeFace(true), type(key));
    else if (number === 0 && faces.join() === "1") (setFaces([]), setTotal("10"));
    else if (number >= 1 && number <= sides) enter(number);
  }
  const keptOnly = edge && faces.length === dice - 1 && (() => roll({ dice: faces }));
  useKeys({
    digit,
    die: digit,
    r: () => roll({}),
    "=": askTotal,
    Backspace: () => setFaces(faces.slice(0, -1)),
    Enter: keptOnly,
  });
  return html`
    <div class="stack rolling">
      <h3 class="unseen">${prompt.text}</h3>
      <div class="sum">
        ${Array.from(
          { length: dice },
          (_, at) => html`
            <${Die} face=${faces[at]} sides=${sides} />
          `,
        )}
        <${Terms} terms=${terms} />
        <${Edge} edge=${edge} />
        <p class="soft how">
          ${prompt.text}
          <br />
          ${hearing().state === "live" ? "Say or enter" : "Enter"} the ${dice > 1 ? "faces" : "face"}.
        </p>
      </div>
      ${
        total === null
          ? html`
              <div class="row">
                ${
                  sides <= MOST_FACES_SHOWN &&
                  html`
                    <div class="pad" role="group" aria-label="Dice">
                      ${Array.from(
                        { length: sides },
                        (_, at) => html`
                          <button type="button" aria-label="Rolled ${at + 1}" onClick=${() => enter(at + 1)}>
                            <${Die} face=${at + 1} sides=${sides} />
                          </button>
                        `,
                      )}
                    </div>
                  `
                }
                ${
                  keptOnly &&
                  html`
                    <${Button} hotkey="Enter" onClick=${keptOnly}>Just these<//>
                  `
                }
                ${
                  faces.length > 0 &&
                  html`
                    <${Button} kind="quiet" onClick=${() => setFaces([])}>Clear<//>
                  `
                }
                <${Button} kind="quiet" hotkey="=" onClick=${askTotal}>Total<//>
                <${Button} kind="quiet" hotkey="R" onClick=${() => roll({})}>Roll for us<//>
              </div>
            `
          : html`
              <${Total}
                typed=${total}
                isFace=${isFace}
                onType=${setTotal}
                onTotal=${(number) => roll(isFace ? { dice: [number] } : { total: number })}
                onClose=${() => setTotal(null)}
              />
            `
      }
      <${Switches} options=${prompt.options} />
      <${Outcomes} outcomes=${outcomes} rules=${rules} />
    </div>
  `;
}

const Outcomes = ({ outcomes, rules }) => html`
  <dl class="outcomes">
    ${["10+", "7-9", "6-"]
      .filter((tier) => outcomes[tier])
      .map(
        (tier) => html`
          <dt title=${capital(rules.tiers[tier])}>${tier.replace("-", "–")}</dt>
          <dd>${outcomes[tier]}</dd>
        `,
      )}
  </dl>
`;
