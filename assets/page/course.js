/* global page, element, Store, table, markedPlace, UNTRIED */

// In a SCORM 1.2 package the course site keeps the work, and the browser keeps none: the next student at
// this computer must not find it.
const MOST_KEPT = 4096; // characters, by the standard
const KEPT_VERSION = 1;
const LOOK_EVERY = 500; // milliseconds
const SEND_EVERY = 10000; // for what changes no score, as a site may hold the page still while it saves

/** The site offers it in a window around the page, or around the one that opened the page. */
function findApi() {
  for (const first of [window, top.opener]) {
    for (let at = first; at; at = at.parent === at ? null : at.parent) {
      try {
        if (at.API) return at.API;
      } catch {
        // a window of another site
      }
    }
  }
  return null;
}

class Course {
  constructor(api) {
    Object.assign(this, { api, kept: {}, told: {}, sentAt: 0, isSent: true, began: Date.now() });
    this.isOpen = this.call("LMSInitialize", "");
    this.name = this.get("core.student_name").slice(0, 30);
    this.isComplete = /^(completed|passed|failed)$/.test(this.get("core.lesson_status"));
    const place = this.get("core.lesson_location");
    if (/^\d+$/.test(place) && !location.hash) history.replaceState(null, "", `#${place}`);
    try {
      const { version, work } = JSON.parse(this.get("suspend_data"));
      if (version > KEPT_VERSION)
        this.isOpen = false; // and so it is left alone
      else this.kept = { ...work };
    } catch {
      // a first visit
    }
  }

  call(method, ...values) {
    return String(this.api[method](...values)) === "true";
  }

  get(name) {
    return this.isOpen ? String(this.api.LMSGetValue(`cmi.${name}`) ?? "") : "";
  }

  /**
   * `look` gives the `work` so far, the `share` of the full score, and whether all `isDone`.
   * The work has [what counts, a detail] for each puzzle or step. Only details are dropped to make it fit.
   */
  follow(look) {
    this.look = look;
    this.report();
    setInterval(() => this.report(), LOOK_EVERY);
    document.addEventListener("visibilitychange", () => this.report(true));
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    addEventListener("pagehide", () => this.finish());
    // An older tab would put its older score over the newer one's, so it gives way.
    this.tabs = new BroadcastChannel(`knight-explorer ${location.pathname}`);
    this.tabs.postMessage("opened");
    this.tabs.onmessage = () => {
      this.finish();
      const words = element(
        "p.card",
        {},
        "This is now open in another tab. Go on there, and close this one.",
      );
      document.body.replaceChildren(element("main.ended", {}, words));
    };
  }

  finish() {
    if (!this.isOpen) return;
    const time = new Date(Math.min(Date.now() - this.began, 86399000)).toISOString().slice(11, 19);
    this.set({ "core.session_time": time });
    this.report(true);
    this.call("LMSFinish", "");
    this.isOpen = false;
  }

  /** Tell the site of the values that have changed, and return whether there were any. */
  set(values) {
    const changed = Object.entries(values).filter(([name, value]) => this.told[name] !== value);
    for (const [name, value] of changed) {
      if (this.call("LMSSetValue", `cmi.${name}`, value)) this.told[name] = value;
      this.isSent = false;
    }
    return changed.some(([name, value]) => this.told[name] === value);
  }

  /** Return whether the site has the score. */
  report(atOnce = false) {
    if (!this.isOpen) return false;
    const { work, share, isDone } = this.look();
    this.isComplete ||= isDone;
    this.percent = share === undefined ? undefined : String(Math.round(10000 * share) / 100);
    const grade = { "core.lesson_status": this.isComplete ? "completed" : "incomplete" };
    if (this.percent)
      Object.assign(grade, {
        "core.score.min": "0",
        "core.score.max": "100",
        "core.score.raw": this.percent,
      });
    this.set({ "core.exit": "suspend", suspend_data: fitted(work) });
    const hasNews = this.set({ ...grade, "core.lesson_location": String((markedPlace() ?? 0) + 1) });
    if (!this.isSent && (atOnce || hasNews || Date.now() - this.sentAt > SEND_EVERY))
      Object.assign(this, { isSent: this.call("LMSCommit", ""), sentAt: Date.now() });
    return this.isSent && Object.entries(grade).every(([name, value]) => this.told[name] === value);
  }

  get news() {
    return this.percent ? `✓ The course has your score: ${this.percent}%.` : "✓ The course has your place.";
  }

  /** A puzzle keeps its stars if the teacher changes the others. */
  followPuzzles(stars) {
    const idOf = ({ key }) => key.slice(0, 8);
    stars.name = this.name;
    for (const puzzle of page.puzzles) {
      const [[won, hintsTaken] = [], go] = this.kept[idOf(puzzle)] ?? [];
      if (won) stars.award(puzzle, won);
      if (hintsTaken >= 0) stars.keep(puzzle, { squares: [], hint: 0, ...go, hintsTaken });
    }
    this.follow(() => {
      const begun = page.puzzles.filter((puzzle) => stars.markOf(puzzle) !== UNTRIED);
      const entry = (puzzle) => {
        const { hintsTaken, ...go } = stars.goAt(puzzle) ?? {};
        return [idOf(puzzle), go.squares ? [[stars.of(puzzle), hintsTaken], go] : [[stars.of(puzzle)]]];
      };
      const won = page.puzzles.reduce((sum, puzzle) => sum + stars.of(puzzle), 0);
      const share = won ? won / (3 * page.puzzles.length) : undefined;
      return {
        work: Object.fromEntries(begun.map(entry)),
        share,
        isDone: page.puzzles.every((it) => stars.of(it)),
      };
    });
  }

  /** Answers to other questions than today's are dropped. */
  followLesson(lesson) {
    const { key, ...steps } = this.kept;
    const { record } = lesson;
    record.name = this.name;
    if (key?.[0] === page.key) {
      for (const [at, [first, rest]] of Object.entries(steps))
        record.answers[at] = table({ ...rest, first: first || undefined });
    }
    this.follow(() => {
      const entries = Object.entries(record.answers).map(([at, { first = "", ...rest }]) => [
        at,
        [first, rest],
      ]);
      const firsts = lesson.questionSteps.map((at) => record.answers[at]?.first);
      const share = firsts.some(Boolean)
        ? firsts.filter((it) => it === "RIGHT").length / firsts.length
        : undefined;
      const isDone = record.at === page.steps.length && firsts.every(Boolean);
      return { work: { key: [page.key], ...Object.fromEntries(entries) }, share, isDone };
    });
  }
}

function fitted(work) {
  const text = () => JSON.stringify({ version: KEPT_VERSION, work });
  const size = (entry) => JSON.stringify(entry).length;
  const longestFirst = Object.values(work).sort((first, second) => size(second) - size(first));
  for (const entry of longestFirst) if (text().length > MOST_KEPT) entry.length = 1;
  return text();
}

const courseApi = findApi();
if (courseApi) Store.course = new Course(courseApi);
