"""Scripts that widen the page's races. With SOBRETAULA_LAG set, every visitor runs both."""

#: Preact runs `useEffect` from a timer with no delay, after the frame is drawn.
LATE_EFFECTS = """{
  const schedule = setTimeout;
  setTimeout = (then, ms = 90, ...more) => schedule(then, ms, ...more);
}"""

#: Half of all requests, answers and messages wait up to 200 ms. A socket keeps its order.
UNEVEN_NETWORK = """{
  const schedule = setTimeout, send = fetch;
  const lag = () => new Promise((done) => schedule(done, Math.max(0, Math.random() * 400 - 200)));
  fetch = async (...request) => {
    await lag();
    return send(...request).finally(lag);
  };
  for (const name of ["onmessage", "onclose"]) {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, name);
    Object.defineProperty(WebSocket.prototype, name, {
      set(listener) {
        set.call(this, (event) => {
          this.heard = Promise.resolve(this.heard).then(lag).then(() => listener?.(event));
        });
      },
    });
  }
}"""
