/** Commenting on the move that is on the board, and changing its place in the tree. */
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Field } from "../../design/fields";
import type { GameUi } from "../../games/game";
import { t } from "../../words";
import type { Study } from "./study";
import { lineThrough, promoted, type Tree, withComment, without } from "./tree";

interface Props {
  study: Study;
  ui: GameUi;
  onChange: (study: Study) => void;
  /** A change that drops something, and so can be undone. */
  onReplace: (study: Study) => void;
  onClose: () => void;
}

export function MoveDialog({ study, ui, onChange, onReplace, onClose }: Props) {
  const { tree, at } = study;
  const move = tree[at]?.move;
  const finish = (apply: (study: Study) => void, [tree, at]: [Tree, number]) => {
    apply({ ...study, tree, at });
    onClose();
  };
  const footer = (
    <Button kind="primary" icon="check" onClick={onClose}>
      {t("study.done")}
    </Button>
  );
  return (
    <Dialog
      title={move ? ui.describe(move) : t("study.start_position")}
      onClose={onClose}
      footer={footer}
    >
      <div class="stack move-dialog">
        <Field label={t("study.comment")}>
          <textarea
            rows={4}
            value={tree[at]?.comment ?? ""}
            onInput={({ currentTarget }) =>
              onChange({ ...study, tree: withComment(tree, at, currentTarget.value) })
            }
          />
        </Field>
        {!lineThrough(tree, 0).includes(at) && (
          <Button onClick={() => finish(onChange, promoted(tree, at))}>{t("study.promote")}</Button>
        )}
        {move && (
          <Button kind="danger" icon="trash" onClick={() => finish(onReplace, without(tree, at))}>
            {t("study.delete_from")}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
