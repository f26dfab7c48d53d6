/* global page, bytesOf, inflated */
/* exported Python, Guest, runtimePart, unpack, whenArrived, loadWorkerScript */

/** The files of one part of the runtime, by name. */
async function unpack(text) {
  const bytes = await inflated(text);
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(Object.entries(sizes).map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

function runtimePart(name) {
  return Array.from(document.querySelectorAll(`[data-part=${name}]`), (piece) => piece.textContent).join("");
}

/** The runtime follows this script in the file, and may be a long time coming. */
function whenArrived(progress) {
  const share = () => document.querySelectorAll("[data-part]").length / page.pieces;
  return new Promise((resolve) => {
    const look = () => {
      progress(share());
      if (document.readyState === "loading") setTimeout(look, 50);
      else resolve(share() === 1);
    };
    look();
  });
}

/** A worker from a data: address has no origin, and so none of the site's storage. It has the page's policy. */
let workerAddress;

async function loadWorkerScript() {
  const script = (await unpack(runtimePart("worker"))).get("worker.js");
  const pieces = [`${bytesOf};${inflated};${unpack};`, script, "\n//# sourceURL=worker.js"];
  const reader = new FileReader();
  reader.readAsDataURL(new Blob(pieces, { type: "text/javascript" }));
  await new Promise((onloadend) => Object.assign(reader, { onloadend }));
  workerAddress = reader.result;
}

function startWorker(names, listen, setup) {
  const worker = new Worker(workerAddress, { type: "module" });
  worker.onmessage = ({ data }) => listen(data ?? {});
  worker.onerror = (event) => listen({ failure: event.message ?? "the worker did not start" });
  const parts = Object.fromEntries(["python", ...names].map((name) => [name, runtimePart(name)]));
  worker.postMessage({ parts, setup });
  return worker;
}

const ONLY_THE_LAST_COUNTS = ["drag", "hover", "seek", "resize", "edit", "type_input"];
const URGENT = ["tap", "choose"]; // these do not wait for the frame that is being made
const LONGEST_TICK = 0.25; // seconds

/** Our own Python. Calls wait in a queue, until it is ready and has answered those before. */
class Python {
  constructor(listener) {
    Object.assign(this, { listener, calls: [], unanswered: 0, unshown: { events: [] }, tickedAt: null });
  }

  start() {
    this.worker = startWorker(["numpy", "ours"], (told) => this.take(told), page.setup);
  }

  stop() {
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = null;
  }

  restart() {
    this.stop();
    Object.assign(this, { isReady: false, calls: [], unanswered: 0, unshown: { events: [] } });
    this.start();
  }

  call(whose, name, ...given) {
    if (ONLY_THE_LAST_COUNTS.includes(name) && this.calls.at(-1)?.[1] === name) this.calls.pop();
    this.calls.push([whose, name, ...given]);
    if (this.unanswered < (URGENT.includes(name) ? 2 : 1)) this.send();
  }

  send() {
    if (!this.isReady || !this.worker) return;
    cancelAnimationFrame(this.nextFrame);
    const now = performance.now();
    const seconds = Math.min(LONGEST_TICK, (now - (this.tickedAt ?? now)) / 1000);
    this.worker.postMessage(JSON.stringify([this.calls.splice(0), seconds]));
    this.unanswered++;
    this.tickedAt = now;
    document.body.classList.add("thinking");
  }

  take({ progress, failure, isReady, frame, slip, isFatal }) {
    if (progress) return this.listener.progress(progress);
    if (failure || isFatal) return this.listener.fail(failure ?? slip);
    if (isReady) {
      this.isReady = this.hasBeenReady = true;
      return this.send();
    }
    if (slip) this.listener.slip(slip);
    const news = JSON.parse(frame ?? '{"events": [], "isBusy": false}');
    const changes = { ...this.unshown, ...news, events: [...this.unshown.events, ...news.events] };
    if (this.unanswered > 1) {
      // A newer frame is on its way.
      this.unshown = changes;
      return this.unanswered--;
    }
    this.unshown = { events: [] };
    try {
      this.listener.show(changes);
    } catch (error) {
      this.listener.slip(String(error)); // or the page would wait for ever
    }
    this.unanswered--;
    if (!changes.isBusy) this.tickedAt = null;
    if (this.calls.length) this.send();
    else if (changes.isBusy) this.nextFrame = requestAnimationFrame(() => this.send());
    else document.body.classList.remove("thinking");
  }
}

const GRACE = { toStop: 1500, toUnwind: 500 }; // milliseconds

/** The worker for a student's program. One that does not answer in time is ended, and another started. */
class Guest {
  constructor(fail) {
    this.fail = fail;
  }

  start() {
    if (this.worker) return;
    const worker = startWorker(["guest", "numpy"], (told) => worker === this.worker && this.take(told));
    Object.assign(this, { worker, hasStarted: false, isFree: false });
  }

  replace() {
    clearTimeout(this.timer);
    this.worker.terminate();
    this.worker = this.running = null;
    this.start();
  }

  endIn(milliseconds, before = () => {}) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      before();
      this.replace();
    }, milliseconds);
  }

  /** It takes the place of any run before it. With no request, it only stops that. */
  run(request, done) {
    this.waiting = request && { request, done };
    if (this.running) this.endIn(GRACE.toUnwind);
    this.running = null;
    if (request) this.start();
    this.next();
  }

  next() {
    if (!this.isFree || !this.waiting) return;
    Object.assign(this, { running: this.waiting, waiting: null, isFree: false });
    this.worker.postMessage(this.running.request);
  }

  finish(text) {
    const { done } = this.running;
    this.running = null;
    this.endIn(GRACE.toUnwind);
    done(text);
  }

  /** A program may have got hold of its worker, so a message can only ever end that program's own run. */
  take({ failure, isReady, hasBegun, told, isSpoilt }) {
    if (failure && !this.hasStarted) {
      this.worker = null;
      return this.fail(failure);
    }
    if (hasBegun && this.running && !this.running.hasBegun) {
      const milliseconds = Math.round(1000 * this.running.request.seconds);
      this.running.hasBegun = true;
      this.endIn(milliseconds + GRACE.toStop, () => this.finish(JSON.stringify({ milliseconds })));
    }
    if (this.running && typeof told === "string") this.finish(told);
    if (this.running) return;
    if (isSpoilt) return this.replace();
    if (!isReady) return;
    clearTimeout(this.timer);
    this.isFree = this.hasStarted = true;
    this.next();
  }
}
