import type { View } from "../../api/types";
import { LinkButton } from "../../design/Button";
import { t } from "../../words";
import type { TableContext } from "./context";

export const recordName = ({ game, id }: View) => `${game}-${id}.json`;

export function RecordLink({ table: { feed, view } }: { table: TableContext }) {
  return (
    <LinkButton icon="download" href={`${feed.path}/record`} download={recordName(view)}>
      {t("seat.download.record")}
    </LinkButton>
  );
}
