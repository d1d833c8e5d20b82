/** All my collections, and those that I could have: my own games, and my clubs'. */
import { useState } from "preact/hooks";
import { Button, LinkButton } from "../../design/Button";
import { Icon, type IconName } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useBusy } from "../../design/useBusy";
import { useLoad } from "../../design/useLoad";
import { me, refreshMe } from "../../device/me";
import { navigate } from "../../device/router";
import { t } from "../../words";
import { saveWhatIsLeft } from "../analysis/address";
import { AddFile } from "./AddFile";
import { BOARDS, type Collection, makeCollection, myCollections, nameOf, PLAYED } from "./api";
import { NameDialog } from "./NameDialog";
import "./collections.css";

/** One with a source has no id until it is first opened. */
type Listed = Pick<Collection, "name" | "source"> & { id?: string; games?: number };

async function load(): Promise<Listed[]> {
  await saveWhatIsLeft();
  await refreshMe();
  const mine = await myCollections();
  const sources = [BOARDS, PLAYED, ...(me.value?.clubs ?? []).map(({ id }) => id)];
  return [
    ...sources.map(
      (source) => mine.find((each) => each.source === source) ?? { name: null, source },
    ),
    ...mine.filter(({ source }) => !sources.includes(source ?? "")),
  ];
}

function look({ source, games = 0 }: Listed): [IconName, string] {
  if (source === PLAYED) return ["person", t("collections.played.text")];
  if (source && source !== BOARDS) return ["people", t("collections.club.text")];
  return [source ? "edit" : "book", t("collections.games", { count: games })];
}

export function CollectionsPage() {
  const { value, error, retry } = useLoad(load, []);
  const [isNaming, setNaming] = useState(false);
  const [, run] = useBusy();
  const open = async ({ id, name, source }: Listed) =>
    navigate(`/collections/${id ?? (await makeCollection({ name, source }))}`);
  return (
    <Page title={t("collections.title")} back="/analysis" class="collections">
      {!value && (error ? <Failure error={error} retry={retry} /> : <Waiting />)}
      {value && (
        <div class="stack">
          <ul class="bare-list card shelf">
            {value.map((each) => {
              const [icon, text] = look(each);
              return (
                <li key={each.id ?? each.source}>
                  <button type="button" onClick={() => run(() => open(each))}>
                    <Icon name={icon} />
                    <span>
                      <strong>{nameOf(each)}</strong>
                      <span class="soft small">{text}</span>
                    </span>
                    <Icon name="next" />
                  </button>
                </li>
              );
            })}
          </ul>
          <div class="row tools">
            <AddFile />
            <Button icon="plus" onClick={() => setNaming(true)}>
              {t("collections.new")}
            </Button>
            <LinkButton icon="hint" href="/analysis">
              {t("study.analysis")}
            </LinkButton>
          </div>
          <p class="soft small">{t("collections.kept")}</p>
        </div>
      )}
      {isNaming && (
        <NameDialog
          title={t("collections.new")}
          onName={(name) => open({ name, source: null })}
          onClose={() => setNaming(false)}
        />
      )}
    </Page>
  );
}
