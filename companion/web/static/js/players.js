// The players' page: the move being resolved, their sheets, and their recap. It can only look.

import { html, render, useEffect, useState } from "./lib.js";
import { Figures, harmLabel } from "./party/parts.js";
import { Edge, MoveTitle, Results, Settled, Story } from "./play/result.js";
import { stayConnected } from "./socket.js";
import { Icon, Section } from "./ui/basics.js";
import { Die } from "./ui/drawings.js";
import { Prose } from "./ui/prose.js";
import { signed } from "./words.js";

const Asking = ({ prompt: { text, asked, options, roll } }) => html`
  <div class="stack">
    <div>
      <p class="eyebrow">${asked}</p>
      <h3 class="asked">${text}</h3>
    </div>
    ${
      roll &&
      html`
        <div class="sum">
          ${Array.from(
            { length: roll.dice },
            () => html`
              <${Die} />
            `,
          )}
          <span class="term"><b>${signed(roll.modifier)}</b></span>
          <${Edge} edge=${roll.edge} />
        </div>
      `
    }
    <ul class="options">
      ${options
        .filter((option) => option.enabled)
        .map(
          ({ label, cost }) => html`
            <li class="option">
              <span class="grow">${label}</span>
              ${
                cost &&
                html`
                  <span class="cost">${cost}</span>
                `
              }
            </li>
          `,
        )}
    </ul>
  </div>
`;

const Move = ({ move }) => html`
  <article class="stage move" aria-label="Move" aria-live="polite">
    <${MoveTitle} move=${move} asking=${move.prompt} />
    <${Results} rolls=${move.rolls} />
    <${Story} story=${move.story} asking=${move.prompt} />
    ${
      move.prompt &&
      html`
        <${Asking} prompt=${move.prompt} />
      `
    }
  </article>
`;

const Sheet = ({ pc, view: { layout, triggers, suggestions_only } }) => html`
  <article class="panel member" aria-label=${pc.name}>
    <h3>
      ${pc.name}
      <small>${[pc.class_name, pc.player].filter(Boolean).join(" · ")}</small>
    </h3>
    ${
      !suggestions_only &&
      html`
        <${Figures} pc=${pc} layout=${layout} />
      `
    }
    <div class="chips">
      ${pc.harm.map(
        (box) => html`
          <span class="chip hurt">${harmLabel(box, layout)}</span>
        `,
      )}
      ${pc.marks.map(
        (mark) => html`
          <span class="chip ${mark.edge ?? "gold"}">${mark.label}</span>
        `,
      )}
      ${Object.entries(pc.holds).map(
        ([move, held]) =>
          held > 0 &&
          html`
            <span class="chip gold">${move}: ${held}</span>
          `,
      )}
      ${pc.tags.map(
        (tag) => html`
          <span class="chip">${tag}</span>
        `,
      )}
    </div>
    <details>
      <summary>Moves and details</summary>
      <dl class="lore">
        ${pc.moves.map(
          (move) => html`
            <dt>${move}</dt>
            <dd>${triggers[move]}</dd>
          `,
        )}
        ${Object.entries(pc.details).map(
          ([key, text]) => html`
            <dt>${layout.details[key] ?? key}</dt>
            <dd>${text}</dd>
          `,
        )}
      </dl>
    </details>
  </article>
`;

function Recap({ session }) {
  const [rendered, setRendered] = useState("");
  const load = () =>
    void fetch("api/recap")
      .then((response) => response.json())
      .then(({ result }) => setRendered(result ?? ""));
  useEffect(load, [session]);
  return (
    rendered &&
    html`
      <details class="panel" onToggle=${load}>
        <summary>Last time</summary>
        <${Prose} rendered=${rendered} />
      </details>
    `
  );
}

function Players({ view, meter, connected }) {
  const [icon, word] = !connected
    ? ["wifi-off", "Disconnected"]
    : meter.listening
      ? ["mic", "Listening"]
      : ["mic-off", "Not listening"];
  return html`
    <main class="players">
      <header class="heading">
        <h1>${view.campaign}</h1>
        <span class="chip ${word === "Listening" ? "advantage" : ""}" role="status">
          <${Icon} name=${icon} />
          ${word}
        </span>
      </header>
      ${
        view.settled &&
        html`
          <div class="stage"><${Settled} move=${view.settled} /></div>
        `
      }
      ${
        view.move &&
        html`
          <${Move} move=${view.move} />
        `
      }
      <${Section} title="Party">
        <div class="sheets">
          ${view.party.map(
            (pc) => html`
              <${Sheet} key=${pc.name} pc=${pc} view=${view} />
            `,
          )}
        </div>
      <//>
      <${Recap} key=${view.campaign} session=${view.recap_of} />
    </main>
  `;
}

const known = {};

function draw(news) {
  Object.assign(known, news);
  if (known.view)
    render(
      html`
        <${Players} ...${known} />
      `,
      document.getElementById("app"),
    );
}

stayConnected("api/live", {
  onMessage: (message) => draw({ ...message, connected: true }),
  onLost: () => draw({ connected: false }),
});
