/** What a television reads of a club, with a token of its own that can change nothing. */
import { request } from "../../api/client";
import { Feed, type Versioned } from "../../api/feed";

export class ScreenFeed<View extends Versioned> extends Feed<View> {
  /** When the view came, in seconds by this device's clock. */
  receivedAt = Date.now() / 1000;

  static async open<View extends Versioned>(path: string, token: string) {
    return { feed: new ScreenFeed(path, await read<View>(path, token), token) };
  }

  private constructor(
    path: string,
    view: View,
    readonly token: string,
  ) {
    super(path, view);
  }

  override async refresh(): Promise<void> {
    const view = await read<View>(this.path, this.token).catch(() => null);
    if (view) this.receive(view);
  }

  protected override greeting(): object {
    return { token: this.token };
  }

  protected override receive(view: View): void {
    this.receivedAt = Date.now() / 1000;
    super.receive(view);
  }
}

export function read<Answer>(path: string, token: string): Promise<Answer> {
  return request("GET", path, undefined, token);
}
