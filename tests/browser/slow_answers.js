// Runs before the page. While `answers.hold()` is in force the server does all that it is asked,
// but the page hears nothing of it until `answers.release()`.
(() => {
  const QUESTIONS = /\/(positions|length|preview|advice|analy[sz]e|files)\b/;
  const awaited = new Set();
  let held = null;
  const deliver = (answer) => (held ? held.push(answer) : answer());

  function note(what, body) {
    const { id = Math.random(), action = "" } = typeof body === "string" ? JSON.parse(body) : {};
    // A resend has the id of the first try, and is the same change.
    const changes = JSON.parse(sessionStorage.changes ?? "{}");
    changes[`#${id}`] ??= action || what;
    sessionStorage.changes = JSON.stringify(changes);
  }

  const { fetch } = window;
  window.fetch = async (path, options = {}) => {
    const { method = "GET", body } = options;
    const isChange = method !== "GET" && !QUESTIONS.test(path);
    const [, , kind] = path.split(/[/?]/);
    if (isChange) note(`${method} ${kind}`, body);
    const request = { isChange };
    awaited.add(request);
    try {
      const response = await fetch(path, options);
      await response.clone().arrayBuffer();
      await new Promise(deliver);
      return response;
    } finally {
      awaited.delete(request);
    }
  };

  window.WebSocket = class extends WebSocket {
    send(text) {
      const { action, id } = JSON.parse(text);
      if (action) {
        note(action, text);
        awaited.add(id);
        this.addEventListener("close", () => awaited.delete(id));
      }
      super.send(text);
    }

    set onmessage(listener) {
      super.onmessage = (event) =>
        deliver(() => {
          awaited.delete(JSON.parse(event.data).answers);
          listener?.(event);
        });
    }
  };

  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  // The test says when each tap happened, so that a slow machine makes no difference.
  let now = 0;
  const stamp = (press) => Object.defineProperty(press, "timeStamp", { value: now });
  addEventListener("pointerdown", stamp, true);

  window.answers = {
    pass(seconds) {
      now += 1000 * seconds;
    },
    hold() {
      held ??= [];
    },
    /** Resolves once the page has all its answers, and has drawn them. */
    async release() {
      const due = held ?? [];
      held = null;
      for (const answer of due) answer();
      for (let quiet = 0; quiet < 2; quiet = awaited.size > 0 ? 0 : quiet + 1) await frame();
    },
    /** Whether a change is waiting for its answer. */
    async areAwaited() {
      await frame();
      return [...awaited].some((request) => request.isChange !== false);
    },
    /** What the page has asked the server to change, in order. */
    changes: () => Object.values(JSON.parse(sessionStorage.changes ?? "{}")),
  };
})();
