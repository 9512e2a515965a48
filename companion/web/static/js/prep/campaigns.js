// The first visit, and changing campaign later.

import { act, useAnswer } from "../api.js";
import { html, useState } from "../lib.js";
import { ClassField } from "../party/creation.js";
import { hearing } from "../shell/bar.js";
import { go } from "../shell/deeds.js";
import { openDialog } from "../store.js";
import { Button, Icon, Section } from "../ui/basics.js";
import { FormDialog } from "../ui/dialog.js";
import { Sandglass } from "../ui/drawings.js";
import { Field, Switch } from "../ui/fields.js";
import { count, day } from "../words.js";

const SEATS_AT_FIRST = 3;

async function enter(action, body) {
  const entered = await act(action, body);
  if (entered) go("play");
  return entered;
}

function NewCampaign({ rules }) {
  const games = useAnswer("games") ?? [rules];
  const [game, setGame] = useState(rules.id);
  const [seats, setSeats] = useState(SEATS_AT_FIRST);
  const chosen = games.find((each) => each.id === game);
  const places = [...Array(seats).keys()];
  function create(values) {
    const characters = places
      .map((at) => ({ name: values[`name${at}`].trim(), class: values[`class${at}`]?.trim() || null }))
      .filter((pc) => pc.name);
    return enter("create_campaign", {
      name: values.name,
      party: { rules: game, characters, suggestions_only: Boolean(values.paper) },
    });
  }
  return html`
    <${FormDialog} title="New campaign" verb="Start playing" onSave=${create}>
      <div class="fields">
        <${Field} label="Campaign name" name="name" required maxlength="80" />
        <${Field}
          label="Game"
          value=${game}
          options=${games.map(({ id, title }) => ({ value: id, label: title }))}
          onChange=${({ target }) => setGame(target.value)}
        />
      </div>
      <fieldset class="stack seats">
        <legend>The party. A name and a class are enough, or leave it empty and create them step by step.</legend>
        ${places.map(
          (at) => html`
            <div class="row tight" key=${at}>
              <input
                name="name${at}"
                aria-label="Character ${at + 1}"
                placeholder="Character’s name"
                autocomplete="off"
              />
              <${ClassField} key=${game} game=${chosen} name="class${at}" aria-label="Class ${at + 1}" />
            </div>
          `,
        )}
        <div><${Button} kind="quiet small" icon="plus" onClick=${() => setSeats(seats + 1)}>Another<//></div>
      </fieldset>
      <${Switch}
        name="paper"
        label="Suggestions only"
        hint="The players keep their own sheets, and the companion keeps no numbers."
      />
    <//>
  `;
}

export function Campaigns({ view }) {
  const campaigns = useAnswer("campaigns") ?? [];
  const { state, icon } = hearing();
  return html`
    <main class="page welcome">
      <header>
        <${Sandglass} position=${2} of=${6} />
        <h1>World Companion</h1>
        <p>It listens to your table, proposes the move, works out the roll and remembers the rest. You decide.</p>
      </header>
      <div class="doors">
        <button type="button" class="door first" onClick=${() => enter("open_example")}>
          <${Icon} name="play" />
          <b>Try the example party</b>
          <span>Three adventurers at a toll bridge. See your first card in a few seconds.</span>
        </button>
        <button type="button" class="door" onClick=${() => openDialog(NewCampaign)}>
          <${Icon} name="plus" />
          <b>New campaign</b>
          <span>Pick the game and name your characters. Paper sheets are fine.</span>
        </button>
      </div>
      ${
        campaigns.length > 0 &&
        html`
          <${Section} title="Your campaigns">
            ${campaigns.map(
              ({ name, sessions, last_at }) => html`
                <button
                  type="button"
                  class="choice"
                  key=${name}
                  aria-pressed=${name === view.campaign}
                  onClick=${() => enter("open_campaign", { name })}
                >
                  <b>${name}</b>
                  <small>${count(sessions, "session")}${last_at && `, last on ${day(last_at)}`}</small>
                </button>
              `,
            )}
          <//>
        `
      }
      ${
        view.first_visit &&
        html`
          <p class="small soft row tight promise">
            <${Icon} name=${icon} />
            ${["live", "doubtful"].includes(state) ? "The microphone is on. " : ""}Speech is transcribed on this
            computer, and no audio is kept.
          </p>
        `
      }
    </main>
  `;
}
