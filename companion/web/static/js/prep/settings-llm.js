// Choosing an LLM. Nothing is contacted until Connect is pressed, and by then the page has said where talk would go.

import { useAnswer } from "../api.js";
import { html, useState } from "../lib.js";
import { Button, Callout, Choices } from "../ui/basics.js";
import { Field, Form } from "../ui/fields.js";

const NONE = "None";
const OTHER = "Another server";

function Server({ preset, saved, configure }) {
  const [llm, setLlm] = useState({
    base_url: preset.base_url ?? "",
    model: preset.model ?? "",
    api_key_env: preset.api_key_env ?? "",
  });
  const where = useAnswer("talk_would_go_to", { base_url: llm.base_url, model: llm.model }, 0);
  const field = (name) => ({ value: llm[name], onInput: ({ target }) => setLlm({ ...llm, [name]: target.value }) });
  const same = Object.keys(llm).every((name) => llm[name] === (saved[name] ?? ""));
  return html`
    <${Form} onSubmit=${() => configure("llm", { ...llm, api_key_env: llm.api_key_env || null })}>
      <div class="fields">
        <${Field} label="Address" type="url" required ...${field("base_url")} />
        <${Field} label="Model" required placeholder="Its name on that server" ...${field("model")} />
      </div>
      <${Field}
        label="Environment variable that holds the key"
        hint="Its name, not the key. Blank if the server needs none."
        ...${field("api_key_env")}
      />
      ${
        where?.host &&
        html`
          <${Callout} tone="bad">
            <b>Talk will leave this computer.</b>
            ${" "} Lines from your table, with the names of your characters, will be sent to ${where.host}.
          <//>
        `
      }
      ${
        where &&
        !where.host &&
        html`
          <${Callout} tone="good" icon="lock">Talk stays on this computer.<//>
        `
      }
      <div>
        <${Button} kind="primary" type="submit" disabled=${same}>${same && llm.base_url ? "In use" : "Connect"}<//>
      </div>
    <//>
  `;
}

export function Llm({ view, settings: { config, presets }, configure }) {
  const saved = config.llm;
  const inUse = saved.base_url ? (presets.find((preset) => preset.base_url === saved.base_url)?.name ?? OTHER) : NONE;
  const [chosen, setChosen] = useState(inUse);
  function choose(name) {
    setChosen(name);
    if (name === NONE && inUse !== NONE) configure("llm", { base_url: null, model: null, api_key_env: null });
  }
  const preset = chosen === inUse ? saved : (presets.find((each) => each.name === chosen) ?? {});
  const options = [NONE, ...presets.map((each) => each.name), OTHER].map((name) => ({ value: name, label: name }));
  return html`
    <${Choices} label="LLM server" options=${options} value=${chosen} onChange=${choose} />
    ${
      chosen !== NONE &&
      html`
        <${Server} key=${chosen} preset=${preset} saved=${saved} configure=${configure} />
      `
    }
    <p class="soft" role="status">${view.llm.message}</p>
  `;
}
