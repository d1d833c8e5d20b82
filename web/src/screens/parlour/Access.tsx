/** The two switches that decide who can reach the parlour. */
import type { Message } from "../../api/types";
import { Switch } from "../../design/fields";
import { Share } from "../../design/Share";
import { Waiting } from "../../design/States";
import { useBusy } from "../../design/useBusy";
import { say, t } from "../../words";
import type { Panel, PartProps } from "./api";

const DOWNLOADS =
  "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/";
const INSTALL: Partial<Record<Panel["system"], string>> = {
  windows: "winget install Cloudflare.cloudflared",
  macos: "brew install cloudflared",
};

export function Phones({ panel: { phones, system }, change }: PartProps) {
  const [, run] = useBusy();
  return (
    <section class="card stack">
      <h2>{t("parlour.phones")}</h2>
      {phones.fixed ? (
        <p class="soft">{t("parlour.phones.fixed")}</p>
      ) : (
        <>
          <Switch
            label={t("parlour.phones.switch")}
            value={phones.on}
            onChange={(on) => run(() => change("PUT", "/phones", { on }))}
          />
          <p class="soft">{t(phones.on ? "parlour.phones.on" : "parlour.phones.off")}</p>
        </>
      )}
      {phones.url && <Share origin={phones.url} path="/" />}
      {phones.on && !phones.url && <p class="notice">{t("parlour.phones.no_network")}</p>}
      {phones.on && (
        <details>
          <summary>{t("parlour.phones.help")}</summary>
          <ol>
            <li>{t("parlour.phones.help.wifi")}</li>
            <li>{t(`parlour.phones.help.${system}`, { port: String(phones.port) })}</li>
            <li>{t("parlour.phones.help.vpn")}</li>
            <li>{t("parlour.phones.help.awake")}</li>
          </ol>
        </details>
      )}
    </section>
  );
}

export function FriendsFarAway({ panel: { tunnel, system }, change }: PartProps) {
  const [, run] = useBusy();
  const { state, url, problem } = tunnel;
  return (
    <section class="card stack">
      <h2>{t("parlour.tunnel")}</h2>
      {state === "missing" && <HowToInstall system={system} />}
      {state === "fixed" && <p class="soft">{t("parlour.tunnel.fixed", { url: url ?? "" })}</p>}
      {state !== "missing" && state !== "fixed" && (
        <>
          <Switch
            label={t("parlour.tunnel.switch")}
            value={state !== "off"}
            onChange={(on) => run(() => change("PUT", "/tunnel", { on }))}
          />
          <p class={state === "off" ? "soft" : "notice"}>{t("parlour.tunnel.who")}</p>
        </>
      )}
      {problem && <p class="notice bad">{say(problem as Message)}</p>}
      {state === "starting" && <Waiting text={t("parlour.tunnel.starting")} />}
      {state === "reconnecting" && <p class="notice bad">{t("parlour.tunnel.reconnecting")}</p>}
      {url && <Share origin={url} path="/" />}
      {state === "on" && <p class="soft small">{t("parlour.tunnel.on")}</p>}
    </section>
  );
}

function HowToInstall({ system }: Pick<Panel, "system">) {
  const command = INSTALL[system];
  return (
    <>
      <p class="soft">
        {t("parlour.tunnel.missing")} {t("parlour.tunnel.install")}
      </p>
      <p>
        <a href={DOWNLOADS} target="_blank" rel="noreferrer">
          {t("parlour.tunnel.download")}
        </a>
      </p>
      {command && (
        <p class="soft small">
          {t("parlour.tunnel.command")} <code>{command}</code>
        </p>
      )}
    </>
  );
}
