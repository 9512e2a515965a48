// A proposal, put as a question. What is accepted is what is on the screen, with the World's changes.

import { act } from "../api.js";
import { useKeys } from "../keys.js";
import { html, useState } from "../lib.js";
import { NoteDialog } from "../prep/notes.js";
import { veil } from "../secrecy.js";
import { go, told } from "../shell/deeds.js";
import { MovePicker } from "../shell/palette.js";
import { openDialog } from "../store.js";
import { Button, Icon } from "../ui/basics.js";
import { signed } from "../words.js";
import { TagDialog, TargetDialog } from "./dialogs.js";
import { expectChange } from "./focus.js";

const EDITORS = { note: NoteDialog, tag: TagDialog, untag: TagDialog };

function edit(card) {
  const draft = card.asks_who ? { ...card.command, target: "" } : card.command;
  openDialog(EDITORS[draft.do], { draft, save: (command) => accept(card, command) });
}

function accept(card, command = card.command) {
  if (command.do === "move") go("play");
  const accepting = act("accept", { card: card.id, command });
  return card.secret ? told(accepting) : accepting;
}

const dismiss = (card) => act("dismiss", { card: card.id });

const after = (list, item) => list[(list.indexOf(item) + 1) % list.length];

function Question({ move, actor, target }) {
  const names = { "{actor}": actor ?? "someone", "{target}": veil(target) ?? "someone" };
  return (target ? move.question : move.question_alone).split(/(\{actor\}|\{target\})/).map((part) =>
    names[part]
      ? html`
          <em>${names[part]}</em>
        `
      : part,
  );
}

function MoveDetails({ card, draft, move, choices, party, rules, change, pickMove }) {
  return html`
    ${
      card.by_name &&
      html`
        <p class="gold-note">${rules.named_move}</p>
      `
    }
    <dl class="card-details">
      ${
        !move?.party &&
        html`
          <dt>Who</dt>
          <dd class="chips">
            ${party.map(
              ({ name }) => html`
                <button
                  type="button"
                  class="chip"
                  aria-pressed=${name === draft.actor}
                  onClick=${() => change({ actor: name })}
                >
                  ${name}
                </button>
              `,
            )}
            <button
              type="button"
              class="chip add"
              onClick=${() => openDialog(TargetDialog, { onPick: (target) => change({ target, tags: [] }) })}
            >
              ${draft.target ? `on ${veil(draft.target)}` : "on whom?"}
            </button>
          </dd>
        `
      }
      <dt>Move</dt>
      <dd class="chips">
        ${choices.map(
          (name) => html`
            <button
              type="button"
              class="chip"
              aria-pressed=${name === draft.move}
              onClick=${() => change({ move: name })}
            >
              ${name}
            </button>
          `,
        )}
        <button type="button" class="chip add" title="Any other move (M)" onClick=${pickMove}>other…</button>
      </dd>
      ${
        draft.move === card.command.move &&
        card.riders.length + draft.tags.length > 0 &&
        html`
          <dt>With</dt>
          <dd class="chips">
            ${card.riders.map(
              (name) => html`
                <span class="chip gold">${name}</span>
              `,
            )}
            ${draft.tags.map(
              ({ tag, edge }) => html`
                <span class="chip ${edge}">${veil(`[${tag}]`)} ${edge}</span>
              `,
            )}
          </dd>
        `
      }
    </dl>
  `;
}

export function Card({ card, view, rules, guarded, onTouch }) {
  const [changes, setChanges] = useState({});
  const draft = { ...card.command, ...changes };
  const isMove = draft.do === "move";
  const move = isMove && rules.moves.find((each) => each.name === draft.move);
  const choices = isMove ? [...new Set([card.command.move, ...card.alternatives, draft.move])] : [];
  function change(more) {
    onTouch();
    setChanges((before) => ({ ...before, ...more }));
  }
  const pickMove = () => (onTouch(), openDialog(MovePicker, { onPick: change }));
  const reword = EDITORS[draft.do] && (() => (onTouch(), edit(card)));
  const keys = {
    Enter: guarded(card.asks_who ? reword : () => accept(card, draft)),
    x: guarded(() => dismiss(card)),
    s: isMove ? (choices.length > 1 ? () => change({ move: after(choices, draft.move) }) : pickMove) : reword,
    m: isMove && pickMove,
    w:
      isMove &&
      view.party.length &&
      (() =>
        change({
          actor: after(
            view.party.map((pc) => pc.name),
            draft.actor,
          ),
        })),
  };
  useKeys(keys);
  return html`
    <article class="card" aria-label="Card">
      <header class="heading">
        <span class="eyebrow kind">${isMove ? draft.move : card.kind}</span>
        ${
          (card.confirmed || card.source === "llm") &&
          html`
            <span class="small soft row tight">
              <${Icon} name="sparkles" />
              ${card.confirmed ? "The LLM agrees" : "From the LLM"}
            </span>
          `
        }
      </header>
      <div class="card-text">
        <h2 class=${!isMove && card.question.length > 70 ? "long" : ""}>
          ${
            move
              ? html`
                  <${Question} move=${move} actor=${draft.actor} target=${draft.target} />
                `
              : card.question
          }
        </h2>
        <blockquote title=${card.words}>${card.words}</blockquote>
      </div>
      <div class="card-actions">
        <${Button} kind="primary large" hotkey="Enter" onClick=${keys.Enter}>Accept<//>
        ${
          keys.s &&
          html`
            <${Button} kind="large" hotkey="S" onClick=${keys.s}>${isMove ? "Swap" : "Edit"}<//>
          `
        }
        <${Button} kind="quiet large" hotkey="X" onClick=${keys.x}>Dismiss<//>
      </div>
      ${
        isMove &&
        html`
          <${MoveDetails}
            card=${card}
            draft=${draft}
            move=${move}
            choices=${choices}
            party=${view.party}
            rules=${rules}
            change=${change}
            pickMove=${pickMove}
          />
        `
      }
      ${
        move &&
        html`
          <p class="trigger">${move.trigger}</p>
        `
      }
    </article>
  `;
}

/** A card that is not on the stage. */
export const CardRow = ({ card, modifier, onOpen }) => html`
  <li class="waiting-row">
    <span class="eyebrow">${card.kind}</span>
    <span class="grow" title=${card.words}>
      ${
        onOpen
          ? html`
              <button type="button" class="plain" onClick=${onOpen}>${card.question}</button>
            `
          : card.question
      }
      <q>${card.words}</q>
    </span>
    ${
      card.unsure &&
      modifier !== undefined &&
      html`
        <${Button} kind="small" onClick=${() => accept(card, { do: "roll", total: card.command.total + modifier })}>
          Not yet, add ${signed(modifier)}
        <//>
      `
    }
    <${Button}
      kind="small"
      icon="check"
      aria-label="Yes: ${card.question}"
      onClick=${() => (card.asks_who ? edit(card) : (expectChange(), accept(card)))}
    >
      Yes
    <//>
    <${Button} kind="quiet small" icon="x" label="No: ${card.question}" onClick=${() => dismiss(card)} />
  </li>
`;
