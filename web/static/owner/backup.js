// Taking a backup, and putting one back.

import { h, icon } from "../kit/index.js";
import { confirmation, page } from "../pages/page.js";
import { toast } from "../shell/announcer.js";
import { show } from "../shell/app.js";
import { t } from "../shell/language.js";
import { change, consentTo, filePicker, withOverview } from "./requests.js";

/** @import { Page } from "../shell/app.js" */

/** @param {Page} back */
export function backupPage(back) {
  const restore = async (/** @type {File} */ file) => {
    show(backups);
    if ((await consentTo("restore")) && (await change("/api/owner/restore", file))) {
      toast(t("owner.backup.restored"));
    }
  };
  const confirm = (/** @type {File} */ file) =>
    show(confirmation("restore", backups, () => restore(file), { name: file.name }));
  const replacedBy = (/** @type {string} */ folder) =>
    download(
      `?replaced=${folder}`,
      t("owner.backup.replaced", { number: folder.split("-")[1] }),
      "quiet",
    );
  /** @type {Page} */
  const backups = () =>
    page(
      { title: t("owner.backup.title"), back },
      withOverview(({ replaced }) => [
        h("p.muted", t("owner.backup.about")),
        download("", t("owner.backup.download"), "primary"),
        filePicker(t("owner.backup.restore"), ".zip,application/zip", confirm),
        replaced.map(replacedBy),
      ]),
    );
  return backups;
}

/**
 * @param {string} query
 * @param {string} label
 * @param {string} kind
 */
function download(query, label, kind) {
  return h(
    "a.button",
    { class: kind, href: `/api/backup${query}`, download: "" },
    icon("download"),
    label,
  );
}
