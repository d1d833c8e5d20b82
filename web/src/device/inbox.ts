/** The requests that I have made or can answer, kept current on every screen. */
import { computed, effect, type Signal, signal } from "@preact/signals";
import { randomId, request } from "../api/client";
import { openSocket } from "../api/socket";
import type { Schema } from "../api/types";
import { me, refreshMe } from "./me";
import { ownerKey } from "./owner";

const PATH = "/api/me/inbox";

export type Inbox = Schema<"InboxView">;
export type Request = Schema<"RequestView">;

/** Mine, and the owner's if this browser has their key. */
export const inbox = signal<Inbox | null>(null);
export const ownersInbox = signal<Inbox | null>(null);

/** Follows them for as long as the page is open, whoever this device comes to be. */
export function followInboxes(): void {
  // The server listens for the tournaments of the clubs that I had when the socket opened.
  const person = computed(() => me.value && `${me.value.id} ${me.value.clubs.map(({ id }) => id)}`);
  effect(() => (person.value ? follow(inbox) : undefined));
  effect(() => (ownerKey.value ? follow(ownersInbox, ownerKey.value) : undefined));
  effect(() => {
    // Someone has let this device in to a profile, or has merged mine with another.
    if (inbox.value && inbox.value.person !== me.peek()?.id) refreshMe().catch(() => {});
  });
}

function follow(shown: Signal<Inbox | null>, token?: string): () => void {
  const socket = openSocket<Inbox>(`${PATH}/live`, {
    greeting: () => ({ token }),
    onMessage: (view) => {
      // Until the owner's greeting is heard, the socket is whoever the cookie says.
      if (!token || view.person === null) shown.value = view;
    },
    onConnection: (connection) => {
      // The server also hangs up on a device that has been removed, or whose person is forgotten.
      if (connection === "offline" && !token) refreshMe().catch(() => {});
    },
    onHangUp: () => {},
  });
  return () => {
    socket.close();
    shown.value = null;
  };
}

export type Reply = "let_in" | "turn_away" | "withdraw";

/** `person` is who the owner says that the asker is. */
export async function reply(to: string, action: Reply, asOwner = false, person?: string) {
  const body = { action, request: to, id: randomId(), ...(person && { person }) };
  const token = asOwner ? ownerKey.value : undefined;
  (asOwner ? ownersInbox : inbox).value = await request("POST", `${PATH}/actions`, body, token);
}
