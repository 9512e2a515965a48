// The questions that a move asks: options to pick, some words, or a number.

import { command } from "../api.js";
import { useKeys } from "../keys.js";
import { html, useState } from "../lib.js";
import { Button } from "../ui/basics.js";
import { Form, useFocus } from "../ui/fields.js";

const KEYED_OPTIONS = 9;
const FEW_OPTIONS = 4;
const SHORT_LABEL = 26;

/** The keys of the options that are on, each as often as it is. */
export const repeated = (options) => options.flatMap((option) => Array(option.picked).fill(option.key));

/** One more of an option, or none of it once it can be picked no more. */
export function toggled(picks, option, options, most = Infinity) {
  const times = picks.filter((key) => key === option.key).length;
  if (times >= option.most || (times && picks.length >= most)) return picks.filter((key) => key !== option.key);
  const rivals = options
    .filter((each) => option.group && each.group === option.group && each !== option)
    .map((each) => each.key);
  const kept = picks.filter((key) => !rivals.includes(key));
  return [...kept.slice(kept.length >= most ? 1 : 0), option.key];
}

function howMany({ least, most }) {
  if (least === most) return most > 1 ? `pick ${most}` : "";
  return least ? `pick ${least} to ${most}` : most > 1 ? `pick up to ${most}` : "optional";
}

const Asked = ({ prompt, note, children }) => html`
  <div class="heading asking">
    <div>
      <p class="eyebrow">${[prompt.asked, note].filter(Boolean).join(" · ")}</p>
      <h3 id="question" class="asked">${prompt.text}</h3>
    </div>
    ${children}
  </div>
`;

export function Choose({ prompt, rules, guarded }) {
  const { options, least, most } = prompt;
  const [picks, setPicks] = useState(() => repeated(options));
  const [text, setText] = useState("");
  const answer = guarded((chosen) =>
    command({ do: "answer", picks: chosen, text: chosen.length && most === 1 ? "" : text }),
  );
  const pick = (option) =>
    option?.enabled && (most === 1 ? answer([option.key]) : setPicks(toggled(picks, option, options, most)));
  const ready = picks.length >= least || text.trim();
  const confirm = () => ready && answer(text.trim() && most === 1 ? [] : picks);
  useKeys({ digit: (key) => pick(options[key - 1]), Enter: confirm });
  const about = ({ label, why_not }) =>
    why_not || rules.classes[label]?.description || rules.moves.find(({ name }) => name === label)?.trigger;
  const short = options.every((option) => option.label.length + option.cost.length <= SHORT_LABEL && !about(option));

  return html`
    <${Form} onSubmit=${confirm}>
      <${Asked} prompt=${prompt} note=${howMany(prompt)}>
        ${
          (most > 1 || ready) &&
          html`
            <${Button}
              kind=${picks.length || text || least ? "primary" : ""}
              type="submit"
              hotkey="Enter"
              disabled=${!ready}
            >
              ${picks.length || text || least ? "Confirm" : "None"}
            <//>
          `
        }
      <//>
      <div
        class="options ${short ? "short" : options.length > FEW_OPTIONS ? "many" : ""}"
        role="group"
        aria-labelledby="question"
      >
        ${options.map((option, at) => {
          const times = picks.filter((key) => key === option.key).length;
          return html`
            <button
              type="button"
              class="option"
              key=${option.key}
              aria-pressed=${times > 0}
              disabled=${!option.enabled}
              onClick=${() => pick(option)}
            >
              ${
                at < KEYED_OPTIONS &&
                html`
                  <kbd aria-hidden="true">${at + 1}</kbd>
                `
              }
              <span class="grow">
                ${option.label}${
                  about(option) &&
                  html`
                    <small>${about(option)}</small>
                  `
                }
              </span>
              ${
                times > 1 &&
                html`
                  <b>×${times}</b>
                `
              }
              ${
                option.cost &&
                html`
                  <span class="cost">${option.cost}</span>
                `
              }
            </button>
          `;
        })}
      </div>
      ${
        prompt.accepts_text &&
        html`
          <input
            aria-label="Something else"
            placeholder="Or something else…"
            onInput=${({ target }) => setText(target.value)}
          />
        `
      }
    <//>
  `;
}

export function Reply({ prompt }) {
  const isNumber = prompt.kind === "number";
  const answer = ({ reply }) => command({ do: "answer", ...(isNumber ? { number: Number(reply) } : { text: reply }) });
  const bounds = isNumber
    ? { type: "number", min: prompt.least, max: prompt.most, defaultValue: prompt.number, required: true }
    : { placeholder: "In a few words, or leave it blank" };
  return html`
    <${Form} onSubmit=${answer}>
      <${Asked} prompt=${prompt} note=${isNumber && `${prompt.least} to ${prompt.most}`} />
      <div class="row tight">
        <input
          name="reply"
          aria-labelledby="question"
          autocomplete="off"
          ref=${useFocus()}
          onFocus=${({ target }) => target.select()}
          ...${bounds}
        />
        <${Button} kind="primary" type="submit" hotkey="Enter">Confirm<//>
      </div>
    <//>
  `;
}
