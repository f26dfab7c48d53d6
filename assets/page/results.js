/* global page, element, fill, button, Store, LEFTWARD */
/* exported sending, resultStore, nameField, tidyName, UNTRIED */

// explorer/formats/results.py describes a code, and reads it.
const UNTRIED = -1;
const DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

function tidyName(typed) {
  return typed.normalize().trim().replace(/\s+/g, " ");
}

function nameField(label, value) {
  const words = { "aria-label": label, placeholder: label, enterkeyhint: "done", autocomplete: "off" };
  return element("input", { type: "text", dir: "auto", maxlength: page.longestName, value, ...words });
}

/** Its `device` tells two children of one name apart. Its entries are the results of earlier goes at lessons. */
function resultStore() {
  resultStore.one ??= new Store("results", "lessons", { device: Math.floor(Math.random() * 65536) });
  return resultStore.one;
}

function bigEndian(number, count) {
  return Array.from({ length: count }, (_, at) => (number >>> (8 * (count - 1 - at))) & 255);
}

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** A result is { name, marks, score }, and its score is in words. A lesson's says which `go` it was here. */
function codeOf(results) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86400000;
  const body = [...page.codeHead, ...bigEndian(day, 2)];
  const { device } = resultStore().value;
  for (const { name, marks, go = 0 } of results) {
    const letters = new TextEncoder().encode(name);
    body.push(...bigEndian(device + go, 2), letters.length, ...letters);
    for (let at = 0; at < marks.length; at += 2)
      body.push(16 * (marks[at] + 1) + (marks[at + 1] ?? UNTRIED) + 1);
  }
  const bytes = [...bigEndian(crc32(body), 4), ...bigEndian(body.length, 2), ...body];
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const digits = bits.match(/.{1,5}/g).map((five) => DIGITS[parseInt(five.padEnd(5, "0"), 2)]);
  return ["KNX1", ...digits.join("").match(/.{1,8}/g)].join("-");
}

async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy"); // a page that is served over plain HTTP has only this way
  }
}

function save(text, name) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text.replace(/\p{Cs}/gu, "?"))}`;
  element("a", { href, download: `${name} - ${document.title}.txt` }).click();
}

/** Marks keep an Arabic or Hebrew name from drawing the figures beside it into its own direction. */
function leftToRight(text) {
  return LEFTWARD.test(text) ? `\u200e${text}\u200e` : text;
}

function showCode(own, everyone) {
  const box = element("textarea", { readonly: "", rows: 6, "aria-label": "The message to send" });
  const news = element("p", { role: "status" });
  const forAll = element("input", { type: "checkbox" });
  const write = () => {
    const results = forAll.checked ? everyone : [own];
    const scores = results.map(({ name, score }) => `${leftToRight(name)}: ${score}`).join(", ");
    box.value = `${scores} (${leftToRight(document.title)})\n${codeOf(results)}`;
    news.textContent = "Send this whole message to your coach or teacher.";
  };
  const copied = async () => {
    const words = (await copy(box))
      ? "✓ Copied. Now paste it into your chat or mail."
      : "Copy it from the box.";
    news.textContent = words;
  };
  const saved = () => {
    save(`${box.value}\n`, forAll.checked ? "Everyone" : own.name);
    news.textContent = "Look for the file in your downloads, and send it.";
  };
  const share = () =>
    navigator.share({ text: box.value }).catch(({ name }) => name === "AbortError" || copied());
  const dialog = fill(element("dialog.card.sending"), [
    ["h2", "Send my result"],
    box,
    everyone.length > 1 ? element("label", {}, forAll, `Send for everyone here (${everyone.length})`) : "",
    news,
    [
      "div.controls",
      navigator.share ? button("button.primary", "Share", share) : "",
      button(navigator.share ? "button" : "button.primary", "Copy", copied, { autofocus: "" }),
      button("button", "Save a file", saved),
      button("button", "Close", () => dialog.close()),
    ],
  ]);
  forAll.onchange = write;
  dialog.onclose = () => dialog.remove();
  write();
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * The end of a page: the button that sends the result, or the word that a course has it.
 * `gather` is given what to call with this child's result and the others', once the name is settled.
 */
function sending(gather, field) {
  const { course } = Store;
  if (course?.report(true)) return element("p.good", {}, course.news);
  const remark = element(
    "p.bad",
    { role: "status" },
    course
      ? "Your score has not reached the course. Open it again from the course, or send your teacher a code."
      : "",
  );
  const send = (own, others) => {
    if (own.name) return showCode(own, [own, ...others]);
    remark.textContent = "Type your name first.";
    field.focus();
  };
  return element(
    "div.send",
    {},
    remark,
    button("button.primary", "Send my result", () => gather(send)),
  );
}
