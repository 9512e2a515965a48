// Which card has the stage. The rule is the same in every tab, except that a card in hand stays in hand.

import { useEffect, useRef, useState } from "../lib.js";
import { screen } from "../store.js";

// A newer card takes over only from a card or a question that has had this long to be answered.
const TURN_S = 15;
// What is under a pointer that moved this recently is being reached for.
const REACHING_MS = 3000;
// A card that the World picked out or changed is theirs for this long.
const IN_HAND_MS = 30000;
// A key pressed this soon after the stage changed by itself was meant for what was there before.
const REFLEX_MS = 600;

let decidedAt = -Infinity;

/** The World has just decided something, so the next change of the stage is no surprise to them. */
export const expectChange = () => (decidedAt = performance.now());

/** Whether the card offers to back out of the move or to change its roll. */
const corrects = ({ command }, move) =>
  command.do === "cancel"
    ? command.id === move.id
    : command.do === "change_roll" && move.rolls.some((roll) => roll.id === command.id);

/**
 * Moves come before bookkeeping, and a result is never covered by a card older than itself. Tables often settle a
 * move's last question aloud, so one that is left alone gives way. A move that is corrected aloud goes no further.
 */
function inTurn({ cards: all, prompt, move }, reactionDue) {
  const correction = move && all.findLast((card) => card.at > move.at && corrects(card, move));
  if (correction) return correction;
  const cards = all.filter((card) => !move || card.at > move.at + (prompt ? TURN_S : 0));
  const moves = cards.filter((card) => card.command.do === "move");
  const rivals = moves.length || prompt || reactionDue ? moves : cards;
  return rivals.find((card) => rivals.at(-1).at - card.at < TURN_S);
}

export function useStage(view, reactionDue) {
  const [, redraw] = useState();
  const memory = useRef({ card: null, heldUntil: 0, settledAt: 0 }).current;
  const { revision } = screen.state;
  const now = performance.now();

  if (view.move?.at !== memory.movedAt) memory.heldUntil = 0;
  const field = document.activeElement;
  const writing = view.prompt && field.matches(".stage input") && field.value !== field.defaultValue;
  const stillUp = view.cards.find((card) => card.id === memory.card?.id);
  // A held card stays though it fades or the LLM replaces it. Once it is gone, any action lets it go.
  const kept = memory.card ? stillUp || memory.revision === revision : view.prompt || reactionDue;
  const card = (now < memory.heldUntil || writing) && kept ? (stillUp ?? memory.card) : inTurn(view, reactionDue);

  const showing = card?.id ?? (view.prompt ? "question" : reactionDue && "reaction");
  if (showing !== memory.showing) {
    const swapped = memory.showing && (card || memory.card);
    if (swapped && now - decidedAt > 3 * REFLEX_MS) memory.settledAt = now + REFLEX_MS;
    memory.heldUntil = 0;
  }
  Object.assign(memory, { card, showing, revision, movedAt: view.move?.at });

  useEffect(() => {
    const timer = memory.heldUntil > now && setTimeout(() => redraw({}), memory.heldUntil - now);
    return () => clearTimeout(timer);
  });
  const hold = (ms) => (memory.heldUntil = Math.max(memory.heldUntil, performance.now() + ms));

  return {
    card,
    /** With no card, back to the move's question. */
    choose(chosen) {
      Object.assign(memory, { card: chosen, showing: chosen?.id ?? "question", settledAt: 0 });
      hold(IN_HAND_MS);
      redraw({});
    },
    onPointerMove: () => hold(REACHING_MS),
    /** Wraps a decision, which is dropped if the stage changed too recently for it to have been read. */
    guarded:
      (decide) =>
      (...given) => {
        if (performance.now() < memory.settledAt) return;
        expectChange();
        return decide(...given);
      },
  };
}
