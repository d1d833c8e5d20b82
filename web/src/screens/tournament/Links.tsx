/** A tournament's two links: its public page, and where people sign up. */
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Switch } from "../../design/fields";
import { Share } from "../../design/Share";
import { toastError } from "../../design/Toasts";
import { t } from "../../words";
import { LimitChoice, USUAL_LIMIT } from "./choices";
import { isOrganiser, type Shown, type Tournament } from "./feed";
import type { Printed } from "./Paper";

export const publicPath = (view: Tournament) => `/public/${view.public_code}`;
export const signUpPath = (view: Tournament) => `/sign-up/${view.id}#code=${view.sign_up_code}`;

interface Props extends Shown {
  print: (what: Printed) => void;
  onClose: () => void;
}

export function PublicDialog({ feed, view, print, onClose }: Props) {
  return (
    <Dialog title={t("tournament.public")} onClose={onClose}>
      <div class="stack">
        {isOrganiser(view) && (
          <Switch
            label={t("tournament.public.switch")}
            value={view.public_code !== null}
            onChange={(on) => feed.act({ action: "plan", public: on }).catch(toastError)}
          />
        )}
        <p class="soft small">{t("tournament.public.about")}</p>
        {view.public_code && <Link path={publicPath(view)} onPrint={() => print("public")} />}
      </div>
    </Dialog>
  );
}

export function SignUpDialog({ feed, view, print, onClose }: Props) {
  const limit = (sign_up: number | null) => feed.act({ action: "plan", sign_up }).catch(toastError);
  return (
    <Dialog title={t("tournament.sign_up.link")} onClose={onClose}>
      <div class="stack">
        <Switch
          label={t("tournament.sign_up.switch")}
          value={view.sign_up !== null}
          onChange={(on) => limit(on ? Math.max(USUAL_LIMIT, view.entrants.length) : null)}
        />
        <p class="soft small">{t("tournament.sign_up.about")}</p>
        {view.sign_up && <LimitChoice system={view.system} value={view.sign_up} onChange={limit} />}
        {view.sign_up_code && <Link path={signUpPath(view)} onPrint={() => print("sign_up")} />}
      </div>
    </Dialog>
  );
}

function Link({ path, onPrint }: { path: string; onPrint: () => void }) {
  return (
    <>
      <Share path={path} />
      <Button icon="print" onClick={onPrint}>
        {t("tournament.poster")}
      </Button>
    </>
  );
}
