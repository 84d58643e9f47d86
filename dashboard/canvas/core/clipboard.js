/** Makes Streamlit's copy buttons work over plain http and in iframes, where the clipboard API doesn't. */

const modern = navigator.clipboard?.writeText.bind(navigator.clipboard);

/** @param {string} text */
function copySelected(text) {
  const holder = document.createElement("pre");
  holder.textContent = text;
  // What lies outside an open dialog is inert, and cannot be selected.
  (document.activeElement?.closest("[role=dialog]") ?? document.body).append(holder);
  getSelection()?.selectAllChildren(holder);
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  holder.remove();
  if (!copied) throw new Error("The browser refused to copy.");
}

/** @param {string} text */
async function writeText(text) {
  if (modern) await modern(text).catch(() => copySelected(text));
  else copySelected(text);
}

if (navigator.clipboard) navigator.clipboard.writeText = writeText;
else Object.assign(navigator, { clipboard: { writeText } });
