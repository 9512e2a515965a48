// Settings. Each takes effect when it is changed, except the LLM, which waits for Connect.

import { actSlowly, act, command, useAnswer } from "../api.js";
import { html, useState } from "../lib.js";
import { prefer, screen, toast } from "../store.js";
import { Button, Choices } from "../ui/basics.js";
import { confirm } from "../ui/dialog.js";
import { Switch } from "../ui/fields.js";
import { capital } from "../words.js";
import { Llm } from "./settings-llm.js";
import { Microphone, Voices } from "./settings-hearing.js";

const THEMES = [
  { value: "dark", label: "Dark" },
  { value: "light", label: "Light" },
  { value: "auto", label: "As this device" },
];

const Group = ({ title, about, children }) => html`
  <section class="setting" aria-label=${title}>
    <div>
      <h2>${title}</h2>
      <p class="small soft">${about}</p>
    </div>
    <div class="panel stack">${children}</div>
  </section>
`;

function Cards({ settings, configure }) {
  const { sensitivity, learn } = settings.config.detection;
  const levels = Object.entries(settings.levels).map(([value, level]) => ({
    value,
    label: capital(value),
    hint: `About ${level.cards_per_hour} cards an hour, ${level.false_cards_per_hour} of them false`,
  }));
  const reset = () =>
    confirm(
      "Forget what it has learnt?",
      "Cards will come as they did in this campaign’s first session.",
      "Forget",
      () => act("reset_learning"),
    );
  return html`
    <${Choices}
      label="Sensitivity"
      options=${levels}
      value=${sensitivity}
      onChange=${(value) => configure("detection", { sensitivity: value })}
    />
    <div class="heading">
      <${Switch}
        label="Learn this table"
        hint="From the cards that you accept, swap and dismiss."
        checked=${learn}
        onChange=${({ target }) => configure("detection", { learn: target.checked })}
      />
      <${Button} kind="quiet small" onClick=${reset}>Reset<//>
    </div>
  `;
}

function Devices() {
  const devices = useAnswer("devices", {}, 0);
  const [shown, setShown] = useState(null);
  const device = devices?.find((each) => each.label === shown);
  return html`
    ${
      devices?.length === 0 &&
      html`
        <p class="soft">
          For a tablet or the players’ phones, start the companion with “--lan”. Their QR codes then appear here.
        </p>
      `
    }
    ${
      devices?.length > 0 &&
      html`
        <${Choices}
          label="Show a QR code for"
          value=${shown}
          onChange=${setShown}
          options=${devices.map(({ label }) => ({ value: label, label, hint: "Show its QR code" }))}
        />
      `
    }
    ${
      device &&
      html`
        <figure class="qr">
          <img src=${device.qr} alt="QR code: ${device.label}" />
          <figcaption class="small soft">${device.url}</figcaption>
        </figure>
      `
    }
    ${
      location.pathname === "/" &&
      html`
        <p><a href="players/" target="_blank">Open the players’ view on this computer</a></p>
      `
    }
  `;
}

export function Settings({ view, rules }) {
  const [saves, setSaves] = useState(0);
  const settings = useAnswer("settings", {}, saves);
  async function configure(section, changes) {
    if (changes.model && section === "hearing") toast("Loading the model. The first time, it is downloaded.");
    const saved = await actSlowly("configure", { section, changes });
    setSaves((before) => before + 1);
    return saved;
  }
  const shared = { view, rules, settings, configure };
  return html`
    <main class="page settings">
      <h1 class="unseen">Settings</h1>
      ${
        settings &&
        html`
          <${Group} title="Microphone" about="Speech is transcribed on this computer. No audio is kept.">
            <${Microphone} ...${shared} />
          <//>
          <${Group} title="Cards" about="More eager finds more moves, and is wrong more often.">
            <${Cards} ...${shared} />
          <//>
          <${Group}
            title="Voices"
            about="So that a card names the right character. Voice prints stay in this campaign."
          >
            <${Voices} ...${shared} />
          <//>
          <${Group} title="LLM" about="Optional. It gives a second opinion on cards and writes recaps as prose.">
            <${Llm} ...${shared} />
          <//>
          <${Group} title="Sheets" about="In either mode, a total said by a player wins over ours.">
            <${Switch}
              label="Suggestions only"
              hint="The players keep their own sheets, and the companion keeps no numbers."
              checked=${view.suggestions_only}
              onChange=${({ target }) => command({ do: "configure", suggestions_only: target.checked })}
            />
          <//>
          <${Group}
            title="Other devices"
            about="Players see their sheets, the move and their recap, and can change nothing."
          >
            <${Devices} />
          <//>
          <${Group} title="Appearance" about="For this browser.">
            <${Choices}
              label="Theme"
              options=${THEMES}
              value=${screen.state.theme}
              onChange=${(theme) => prefer("theme", theme)}
            />
          <//>
          <p class="small soft">${rules.credit}</p>
        `
      }
    </main>
  `;
}
