// The microphone, the table check and the voices.

import { act, useAnswer } from "../api.js";
import { html, useEffect, useState } from "../lib.js";
import { hearing, Level } from "../shell/bar.js";
import { openDialog, screen } from "../store.js";
import { Button, Callout } from "../ui/basics.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { capital } from "../words.js";

const WAIT_FOR_SPEECH_MS = 20000;
const MODELS = {
  "openai/whisper-small": "Small: the most accurate",
  "openai/whisper-base": "Base: faster",
  "openai/whisper-tiny": "Tiny: for old laptops",
};

function TableCheck({ view }) {
  const [after_line] = useState(view.last_line);
  const [late, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), WAIT_FOR_SPEECH_MS);
    return () => clearTimeout(timer);
  }, []);
  const check = useAnswer("table_check", { after_line }, `${view.last_line} ${late}`);
  const llm = { what: "LLM", ok: ["off", "ok", "grading"].includes(view.llm.state), message: view.llm.message };
  return html`
    <${Dialog} title="Table check">
      <p class="soft">From the farthest seat, read this aloud:</p>
      <q class="read-aloud">${check?.sentence}</q>
      <div class="row hearing-test"><${Level} /></div>
      ${
        check &&
        (check.finished || late) &&
        [...check.findings, llm].map(
          ({ what, ok, message }) => html`
            <${Callout} tone=${ok ? "good" : "bad"} icon=${ok ? "check" : "triangle-alert"}>
              <b>${capital(what)}.</b>
              ${" "} ${message}
            <//>
          `,
        )
      }
    <//>
  `;
}

export function Microphone({ settings, configure }) {
  const { microphone, model, language } = settings.config.hearing;
  const set =
    (key) =>
    ({ target }) =>
      configure("hearing", { [key]: target.value.trim() });
  const names = [
    { value: "", label: "The system’s default" },
    ...new Set([...settings.microphones, microphone].filter(Boolean)),
  ];
  const models = Object.entries({ [model]: model, ...MODELS }).map(([value, label]) => ({ value, label }));
  const { source } = screen.state.listening;
  return html`
    <${Field}
      label="Listen with"
      options=${names}
      value=${microphone}
      onChange=${set("microphone")}
      hint=${source && `Now: ${source}`}
    />
    <div class="fields">
      <${Field} label="Speech model" options=${models} value=${model} onChange=${set("model")} />
      <${Field}
        label="Language spoken"
        value=${language}
        onChange=${set("language")}
        hint="A code such as en or de. Other than English, cards need an LLM."
      />
    </div>
    <div>
      <${Button} icon="mic" disabled=${hearing().state === "paused"} onClick=${() => openDialog(TableCheck)}>
        Check the table
      <//>
    </div>
  `;
}

export function Voices({ view, rules }) {
  const { known, enrolling } = view.voices;
  const seats = [...new Set([rules.gm_title, ...view.party.map((pc) => pc.name), ...known])];
  return html`
    <ul class="numbers">
      ${seats.map(
        (who) => html`
          <li key=${who}>
            <b class="grow">${who}</b>
            <span class="small ${known.includes(who) ? "good" : "soft"}" role="status">
              ${enrolling === who ? "Say a long sentence now…" : known.includes(who) ? "Known" : ""}
            </span>
            ${
              known.includes(who) &&
              html`
                <${Button}
                  kind="quiet small"
                  icon="trash-2"
                  label="Forget ${who}’s voice"
                  onClick=${() => act("forget_voice", { who })}
                />
              `
            }
            <${Button}
              kind="small"
              aria-label="Learn voice: ${who}"
              aria-pressed=${enrolling === who}
              onClick=${() => act("enrol_voice", { who: enrolling === who ? null : who })}
            >
              Learn voice
            <//>
          </li>
        `,
      )}
    </ul>
  `;
}
