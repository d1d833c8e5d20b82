/**
 * The page's `location` and `history`. A static host has one page, under any path, so the screen
 * that a parlour has at /t/abc?x=1 is here at ./?/t/abc?x=1.
 */
const real = globalThis;

function shown(): URL {
  const { search, hash, origin } = real.location;
  return new URL(origin + (search.startsWith("?/") ? search.slice(1) : "/") + hash);
}

function toReal(address?: string): string | undefined {
  if (address === undefined) return;
  const { pathname, search, hash } = new URL(address, shown());
  return real.location.pathname + (pathname + search === "/" ? "" : `?${pathname}${search}`) + hash;
}

export const location = new Proxy({ reload: () => real.location.reload() } as Location, {
  get: (own, part) => Reflect.get(own, part) ?? Reflect.get(shown(), part),
});

export const history = {
  get state() {
    return real.history.state;
  },
  back: () => real.history.back(),
  pushState: (state: unknown, _: string, to?: string) =>
    real.history.pushState(state, "", toReal(to)),
  replaceState: (state: unknown, _: string, to?: string) =>
    real.history.replaceState(state, "", toReal(to)),
};
