// The top of every screen: where you are, and whether the table is being heard.

import { html, useEffect } from "../lib.js";
import { meter, screen, useWatch } from "../store.js";
import { Button, Icon } from "../ui/basics.js";
import { openPalette, togglePause, toggleSecrets, undo } from "./deeds.js";

const TABS = [
  ["Play", "swords"],
  ["Prep", "compass"],
  ["Notes", "sticky-note"],
  ["Sessions", "book-open"],
  ["Settings", "settings"],
];
const METER_BARS = 10;
const LATE_S = 3;

/** One word for it, and never "Listening" unless sound is arriving. */
export function hearing() {
  const { connected, listening, browserMicrophone } = screen.state;
  if (!connected) return { state: "lost", icon: "wifi-off", word: "Disconnected" };
  if (listening.paused) return { state: "paused", icon: "pause", word: "Paused" };
  const silentTab = listening.browser && navigator.mediaDevices && !["on", "elsewhere"].includes(browserMicrophone);
  if (!listening.listening || silentTab) return { state: "deaf", icon: "mic-off", word: "No microphone" };
  if (listening.warning) return { state: "doubtful", icon: "triangle-alert", word: "Check microphone" };
  return { state: "live", icon: "mic", word: "Listening" };
}

export function Level() {
  const { level, delay_s } = useWatch(meter);
  return html`
    <span class="level" role="meter" aria-label="Microphone level" aria-valuenow=${Math.round(level * 100)}>
      ${Array.from(
        { length: METER_BARS },
        (_, bar) => html`
          <i class=${bar < level * METER_BARS ? "lit" : ""}></i>
        `,
      )}
    </span>
    <span class="delay ${delay_s >= LATE_S ? "bad" : ""}" title="How far the transcript is behind the talk">
      ${delay_s.toFixed(1)} s
    </span>
  `;
}

function Hearing({ campaign }) {
  const { state, icon, word } = hearing();
  const { paused, source } = screen.state.listening;
  useEffect(() => void (document.title = `${word} · ${campaign}`), [word, campaign]);
  return html`
    <div class="hearing ${state}" title=${source}>
      <${Icon} name=${icon} />
      <b role="status">${word}</b>
      ${
        ["live", "doubtful"].includes(state) &&
        html`
          <${Level} />
        `
      }
      <${Button} kind="small" hotkey="P" onClick=${togglePause}>${paused ? "Resume" : "Pause"}<//>
    </div>
  `;
}

const LLM_WORDS = {
  off: "No LLM",
  grading: "Trying LLM",
  ok: "LLM",
  poor: "LLM: poor",
  slow: "LLM: slow",
  dead: "LLM: down",
  babbling: "LLM: garbled",
};

const Llm = ({ llm }) => html`
  <a class="llm ${llm.state}" href="#/settings" title=${llm.message}>
    <${Icon} name="sparkles" />
    ${LLM_WORDS[llm.state]}${llm.sent_to && ` · talk goes to ${llm.sent_to}`}
  </a>
`;

export function Bar({ view, page }) {
  const { hideSecrets } = screen.state;
  if (view.first_visit && page === "campaigns") return null;
  return html`
    <header class="bar">
      <a class="campaign" href="#/campaigns" title="Campaigns">
        <b>${view.campaign}</b>
        <small>
          ${view.session ? `Session ${view.session}${view.session_ended ? ", ended" : ""}` : "Before the first session"}
        </small>
      </a>
      <nav aria-label="Screens">
        ${TABS.map(
          ([label, icon]) => html`
            <a href="#/${label.toLowerCase()}" aria-current=${page === label.toLowerCase() && "page"}>
              <${Icon} name=${icon} />
              ${label}
              ${
                label === "Notes" &&
                view.unconfirmed > 0 &&
                html`
                  <span class="badge" title="Unconfirmed notes">${view.unconfirmed}</span>
                `
              }
            </a>
          `,
        )}
      </nav>
      <${Llm} llm=${view.llm} />
      <${Hearing} campaign=${view.campaign} />
      <div class="tools">
        <${Button} kind="quiet" icon="search" label="Find a move or command" hotkey="/" onClick=${openPalette} />
        <${Button}
          kind="quiet"
          icon=${hideSecrets ? "eye-off" : "eye"}
          label="Hide secrets"
          hotkey="H"
          aria-pressed=${hideSecrets}
          onClick=${toggleSecrets}
        />
        <${Button}
          kind="quiet"
          icon="undo-2"
          label="Undo"
          hotkey="U"
          title="Undo (U) ${view.undo?.text ?? ""}"
          disabled=${!view.undo}
          onClick=${undo}
        />
      </div>
    </header>
  `;
}
