// What can be done from anywhere. One list serves the keys, the palette and the help.

import { act, command } from "../api.js";
import { NewCharacter } from "../party/creation.js";
import { EndSession, HarmDialog, PlainRoll } from "../play/dialogs.js";
import { HourglassDialog } from "../prep/hourglasses.js";
import { NoteDialog } from "../prep/notes.js";
import { AgentDialog, EntityDialog } from "../prep/people.js";
import { textOf } from "../secrecy.js";
import { closeDialog, openDialog, prefer, screen, toast } from "../store.js";
import { confirm } from "../ui/dialog.js";
import { count } from "../words.js";
import { Help } from "./help.js";
import { Palette } from "./palette.js";

export const go = (path) => (location.hash = `/${path}`);

/** A command whose questions the stage will ask, given from any screen or dialog. */
export const onStage = (what) => (closeDialog(), go("play"), command(what));

/** Says what was done, with the way back, for actions whose effect may be out of sight. */
export async function told(action) {
  const entry = await action;
  if (entry) toast(textOf(entry) || "Done.", { entry: entry.id });
  return entry;
}

export async function undo() {
  const entry = await act("undo");
  if (entry) toast(`Undone. ${textOf(entry)}`);
}

export const togglePause = () => act("pause", { paused: !screen.state.listening.paused });
export const toggleDrawer = () => screen.set({ drawer: screen.state.drawer ? false : {} });
export const openPalette = () => openDialog(Palette);
export const newScene = () => told(command({ do: "scene" }));

export function cardFromLastLine() {
  const line = screen.state.view.last_line;
  go("play");
  return line ? act("move_from_line", { line }) : openPalette();
}

export function toggleSecrets() {
  closeDialog();
  prefer("hideSecrets", !screen.state.hideSecrets);
}

export function strike() {
  const text =
    "What was said in the last two minutes is erased from the record, the search index and the backups. Undo cannot bring it back.";
  confirm("Strike the last two minutes?", text, "Strike", async () => {
    const struck = await act("strike");
    if (struck)
      toast(
        struck === true
          ? "Nothing was heard in the last two minutes."
          : `Struck ${count(struck, "line")} from the record.`,
      );
    return struck;
  });
}

function talk() {
  go("play");
  document.getElementById("talk")?.focus();
}

/** Those marked `secret` put secrets on the screen, so they wait while secrets are hidden. */
export function deeds() {
  const { rules, listening, hideSecrets } = screen.state;
  const opens = (dialog, props) => () => openDialog(dialog, props);
  const has = (routine) => rules.routines.includes(routine);
  return [
    { label: "Find a move or command", keys: ["/", "Ctrl+k"], run: openPalette },
    { label: "Type a line or a command", keys: ["t"], run: talk },
    { label: "Undo", keys: ["u", "Ctrl+z"], run: undo },
    { label: listening.paused ? "Resume listening" : "Pause listening", keys: ["p"], run: togglePause },
    { label: hideSecrets ? "Show secrets" : "Hide secrets", keys: ["h"], run: toggleSecrets },
    { label: "Strike the last two minutes", keys: ["Shift+x"], run: strike },
    { label: "Make a card from the last line", keys: ["m"], run: cardFromLastLine, secret: true },
    { label: "New scene", keys: ["c"], run: newScene },
    { label: "Take a note", keys: ["n"], run: opens(NoteDialog), secret: true },
    { label: "Transcript", keys: ["l"], run: toggleDrawer, secret: true },
    { label: "Keyboard shortcuts", keys: ["?"], run: opens(Help) },
    { label: "Roll with no move", run: opens(PlainRoll) },
    has("Harm") && { label: "Inflict harm", run: opens(HarmDialog, { action: "harm" }) },
    has("Healing") && { label: "Heal someone", run: opens(HarmDialog, { action: "heal" }) },
    { label: "End session", run: opens(EndSession) },
    { label: "New character", run: opens(NewCharacter) },
    { label: `New ${rules.hourglass_title}`, run: opens(HourglassDialog), secret: true },
    { label: "New NPC, place or thing", run: opens(EntityDialog), secret: true },
    { label: "New Agent", run: opens(AgentDialog), secret: true },
    ...["Play", "Prep", "Notes", "Sessions", "Settings", "Campaigns"].map((page) => ({
      label: `Go to ${page}`,
      run: () => go(page.toLowerCase()),
    })),
  ].filter((deed) => deed && !(deed.secret && hideSecrets));
}

export const bindings = () => ({
  Escape: screen.state.drawer && toggleDrawer,
  ...Object.fromEntries(deeds().flatMap(({ keys = [], run }) => keys.map((key) => [key, run]))),
});
