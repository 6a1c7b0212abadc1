// Makes the browser's Back close a sheet, where it would otherwise leave the table.

let isGoingBack = false;

function topSheet() {
  return /** @type {HTMLDialogElement | undefined} */ (
    [...document.querySelectorAll("dialog[open]")].pop()
  );
}

export function watchBack() {
  history.replaceState(null, "");
  addEventListener("popstate", () => {
    const sheet = isGoingBack ? undefined : topSheet();
    isGoingBack = false;
    /** @type {HTMLElement | null | undefined} */ (
      sheet?.querySelector(".sheet-head button")
    )?.click();
    queueMicrotask(keepBackInStep);
  });
}

/** The history has one more entry for as long as any sheet is open. */
export function keepBackInStep() {
  const [isOpen, hasEntry] = [Boolean(topSheet()), history.state === "sheet"];
  if (isGoingBack || isOpen === hasEntry) return;
  isGoingBack = hasEntry;
  if (isOpen) history.pushState("sheet", "");
  else history.back();
}
