import type { ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { ApiError } from "../api/client";
import { IS_POCKET } from "../api/edition";
import { Page } from "../design/Page";
import { Failure, Waiting } from "../design/States";
import { Toasts } from "../design/Toasts";
import { useLoad } from "../design/useLoad";
import { arrive } from "../device/adopt";
import { match, path } from "../device/router";
import { loadWords } from "../words";
import { Requests } from "./Requests";
import { ROUTES } from "./routes";
import { Summoning } from "./Summoning";

export function App() {
  return (
    <>
      <Screen key={path.value} address={path.value} />
      {!IS_POCKET && <Requests />}
      {!IS_POCKET && <Summoning />}
      <Toasts />
    </>
  );
}

function Screen({ address }: { address: string }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  const { value, error } = useLoad(() => open(address), [address]);
  if (value && !crash) return value;
  const failure = crash ?? error;
  return (
    <Page>
      {failure ? <Failure error={failure} retry={() => location.reload()} /> : <Waiting />}
    </Page>
  );
}

async function open(address: string) {
  for (const route of ROUTES) {
    const params = match(route.pattern, address);
    if (!params) continue;
    const [screen] = await Promise.all([route.load(), loadWords(...route.words), arrive()]);
    const Found = screen as ComponentType<typeof params>;
    return <Found {...params} />;
  }
  throw new ApiError(404, { key: "page.error.no_page", params: {} });
}
