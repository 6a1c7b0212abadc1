// Making or changing a kit. The draft stays on this phone until it is saved, even through a reload.

import { button, h, icon } from "../../widgets/index.js";
import { goBack, showOver } from "../../shell/app.js";
import { ask } from "../../shell/http.js";
import { catalogue, t } from "../../shell/language.js";
import { recall, remember } from "../../shell/memory.js";
import { refusal } from "../../shell/outbox.js";
import { page } from "../page.js";
import { faultLine, switchField, textField } from "./fields.js";
import { FORMS, finished } from "./forms.js";
import { splitEmoji } from "./lines.js";

/** @import { Answer, Child, Fields } from "../../types.js" */
/** @import { Page } from "../../shell/app.js" */
/** @import { Ours } from "./forms.js" */
/** @typedef {{ title: string, kit: Fields, id?: string, edition?: string }} Draft */

const DRAFT = "kit draft";
const MOST_PARTS = 8;
/** @type {Record<string, string>} */
const PICTURES = {
  spinner: "🎡",
  dice: "🎲",
  deck: "🃏",
  timer: "⏳",
  scores: "📝",
  buzzer: "🔔",
  soundtrack: "📼",
};

/** @returns {Draft | null} */
export function unsavedDraft() {
  return recall(DRAFT, null);
}

/**
 * @param {Fields} kit
 * @returns {Draft}
 */
export function draftOf(kit) {
  return { title: [kit.emoji, kit.name].filter(Boolean).join(" "), kit };
}

/**
 * The table words a mistake by the keys of a kit's file, and the form has its own words for them.
 * @param {Answer} answer
 */
function faultOf(answer) {
  const { key, fields } = answer.body;
  if (!key?.startsWith("kits.fault.")) return refusal(answer);
  const sentence = `kits.on_form.${key.replace("kits.fault.", "")}.${fields.key}`;
  if (sentence in catalogue.messages) return t(sentence, fields);
  const nameField = fields.part ? "part_name" : "title";
  const label = `kits.field.${fields.key === "name" ? nameField : fields.key}`;
  if (!(label in catalogue.messages)) return refusal(answer);
  return t(key, { ...fields, key: "on_form", label: t(label) });
}

/**
 * @param {Draft} draft
 * @param {Ours} ours
 * @param {(kit: Fields) => unknown} onsaved
 */
export function editorPage(draft, ours, onsaved) {
  const parts = /** @type {Fields[]} */ (draft.kit.part);
  const untouched = JSON.stringify(draft);
  let isSaving = false;
  /** @type {string | null} */
  let fault = null;
  /** @type {{ part: Fields, at: number } | null} */
  let removed = null;

  /**
   * Every drawing stores the draft. The table's refusal stays until the player starts to mend it.
   * @param {...Child} fields
   */
  function form(...fields) {
    if (!isSaving && JSON.stringify(draft) !== untouched) remember(DRAFT, draft);
    return h("div.stack", { oninput: () => (fault = null) }, faultLine(fault), fields);
  }

  async function save() {
    const { emoji, words: name } = splitEmoji(draft.title.trim());
    const kit = { ...draft.kit, name, emoji, part: parts.map(finished) };
    isSaving = true;
    const answer = await ask("/api/kits/save", { kit, id: draft.id, edition: draft.edition });
    if (answer.ok) {
      remember(DRAFT, null);
      return onsaved(answer.body);
    }
    const { part, edition = draft.edition } = answer.body.fields ?? {};
    [isSaving, fault, draft.edition] = [false, faultOf(answer), edition];
    if (part) showOver(partPage(parts[part - 1]));
  }

  /** @param {string} kind */
  function add(kind) {
    const word = t(`kits.kind.${kind}`);
    const names = [word, ...parts.map((_, index) => `${word} ${index + 2}`)];
    parts.push({ kind, name: names.find((name) => parts.every((part) => part.name !== name)) });
    showOver(partPage(parts[parts.length - 1]));
  }

  /**
   * @param {Fields} part
   * @returns {Page}
   */
  function partPage(part) {
    const done = () => {
      fault = null;
      goBack();
    };
    const takeOut = () => parts.splice(parts.indexOf(part), 1);
    const makeMain = () => parts.unshift(...takeOut());
    const remove = () => {
      removed = { part, at: parts.indexOf(part) };
      takeOut();
      done();
    };
    return () => {
      const footer = button(t("kits.done"), done, { kind: "primary" });
      return page(
        { title: t(`kits.kind.${part.kind}`), onback: done, footer },
        form(
          FORMS[part.kind](part, ours),
          textField(part, "name", { name: "part_name" }),
          parts[0] !== part &&
            button(t("kits.make_main"), makeMain, { kind: "quiet", icon: "star" }),
          button(t("kits.remove_part"), remove, { kind: "quiet", icon: "trash" }),
        ),
      );
    };
  }

  const putBack = () => {
    if (removed) parts.splice(removed.at, 0, removed.part);
    removed = null;
  };

  const row = (/** @type {Fields} */ part, /** @type {number} */ index) =>
    h(
      "li",
      h(
        "button.entry",
        { onclick: () => showOver(partPage(part)) },
        h("span.face-art", { "aria-hidden": true }, PICTURES[part.kind]),
        h("span.entry-text", h("bdi", part.name), index === 0 && h("small", t("kits.main"))),
        icon("edit"),
      ),
    );
  const addButton = (/** @type {string} */ kind) =>
    h(
      "button.tool-card.placard",
      { onclick: () => add(kind), "aria-disabled": parts.length >= MOST_PARTS },
      h("span.face-art", { "aria-hidden": true }, PICTURES[kind]),
      t(`kits.kind.${kind}`),
    );

  return () => {
    const disabled = isSaving || !parts.length;
    const footer = button(t("kits.save"), save, { kind: "primary", disabled });
    return page(
      { title: t("kits.editor"), footer },
      form(
        textField(draft, "title"),
        h("ul.entries", parts.map(row)),
        removed &&
          button(t("kits.put_back", removed.part), putBack, { kind: "quiet", icon: "undo" }),
        h("h3.eyebrow", t("kits.add_part")),
        h("div.kit-kinds", Object.keys(FORMS).map(addButton)),
        switchField(draft.kit, "turns", true),
        textField(draft.kit, "about", { rows: 3 }),
      ),
    );
  };
}
