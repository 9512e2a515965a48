// The World's page.

import { connect } from "./api.js";
import { useKeys } from "./keys.js";
import { html, render } from "./lib.js";
import { followMicrophone } from "./microphone.js";
import { Play } from "./play/play.js";
import { Drawer } from "./play/transcript.js";
import { Campaigns } from "./prep/campaigns.js";
import { Notes } from "./prep/notes.js";
import { Prep } from "./prep/prep.js";
import { Sessions } from "./prep/sessions.js";
import { Settings } from "./prep/settings.js";
import { withoutSecrets } from "./secrecy.js";
import { Banners, Toast } from "./shell/banners.js";
import { Bar } from "./shell/bar.js";
import { bindings, toggleSecrets } from "./shell/deeds.js";
import { screen } from "./store.js";
import { Button, Icon } from "./ui/basics.js";

const PAGES = { play: Play, prep: Prep, notes: Notes, sessions: Sessions, settings: Settings, campaigns: Campaigns };

const Curtain = () => html`
  <main class="curtain">
    <${Icon} name="eye-off" />
    <h1>Secrets are hidden</h1>
    <${Button} kind="large" hotkey="H" onClick=${toggleSecrets}>Show secrets<//>
  </main>
`;

function Table({ view, rules }) {
  const { hideSecrets, drawer, dialog, connected } = screen.state;
  const [name, ...path] = location.hash.replace(/^#\/?/, "").split("/");
  const page = view.first_visit && name !== "settings" ? "campaigns" : Object.hasOwn(PAGES, name) ? name : "play";
  const Page = hideSecrets && page !== "play" && !view.first_visit ? Curtain : PAGES[page];
  useKeys(bindings());
  return html`
    <${Bar} view=${view} page=${page} />
    <${Banners} view=${view} />
    <div class="body" inert=${!connected}>
      <${Page} key=${view.campaign} view=${view} rules=${rules} path=${path} />
      ${
        drawer &&
        !hideSecrets &&
        html`
          <${Drawer} view=${view} place=${drawer} key=${view.campaign} />
        `
      }
    </div>
    ${
      dialog &&
      html`
        <${dialog.component} key=${dialog} view=${view} rules=${rules} ...${dialog.props} />
      `
    }
    <${Toast} />
  `;
}

function draw() {
  const { view, rules, hideSecrets, theme, connected, fault } = screen.state;
  document.documentElement.dataset.theme = theme;
  if (view && rules?.id === view.rules) {
    render(
      html`
        <${Table} view=${hideSecrets ? withoutSecrets(view) : view} rules=${rules} />
      `,
      app,
    );
  } else if (!connected || fault) {
    render(
      html`
        <main class="curtain">
          <h1>Waiting for the companion…</h1>
          <p>${fault}</p>
        </main>
      `,
      app,
    );
  }
}

const app = document.getElementById("app");
screen.watch(draw);
addEventListener("hashchange", draw);
followMicrophone();
connect();
