import { Page } from "../design/Page";

export function Lobby() {
  return <Page />;
}
