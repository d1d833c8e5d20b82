/** What takes the page's place until the parlour has first started, and if it has to stop. */
import { Button } from "../../web/src/design/Button";
import { Empty, Waiting } from "../../web/src/design/States";
import { say, t } from "../../web/src/words";
import { downloadBackup } from "./backup";
import { downloaded } from "./install";
import { trouble } from "./parlour";
import type { Trouble } from "./parlour.worker";

export function Start() {
  if (trouble.value) return <Stopped why={trouble.value} />;
  if (downloaded.value === null) return null;
  return (
    <main class="pocket-start">
      <img src="icon.svg" alt="" width="72" height="72" />
      <h1>Sobretaula</h1>
      <Waiting text={t("pocket.downloading")} progress={downloaded.value} />
    </main>
  );
}

function Stopped({ why }: { why: Trouble }) {
  const isElsewhere = why === "other_tab";
  return (
    <div class="pocket-start" role="alert">
      <Empty
        icon={isElsewhere ? "copy" : "alert"}
        title={t(isElsewhere ? "pocket.elsewhere" : "pocket.stopped")}
        text={typeof why === "string" ? t(`pocket.trouble.${why}`) : say(why)}
      >
        <Button kind="primary" icon="redo" onClick={() => globalThis.location.reload()}>
          {t(isElsewhere ? "pocket.use_here" : "page.retry")}
        </Button>
        {!isElsewhere && why !== "refused" && (
          <Button icon="download" onClick={() => downloadBackup("blocks")}>
            {t("parlour.backups.download")}
          </Button>
        )}
      </Empty>
    </div>
  );
}
