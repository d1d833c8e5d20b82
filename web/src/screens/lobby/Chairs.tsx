/** Who will sit at a new table. */
import type { ComponentChildren } from "preact";
import type { GameInfo } from "../../api/types";
import { Button } from "../../design/Button";
import { Segments, Select } from "../../design/fields";
import { t } from "../../words";
import { type Chair, KINDS, LEVELS, type Plan, withChair, withColour, withoutChair } from "./plan";

const COMPANY = ["computer", "person", "guest"] as const;

interface Props {
  info: GameInfo;
  plan: Plan;
  longestName: number;
  token: (chair: number) => ComponentChildren;
  onChange: (plan: Plan) => void;
}

export function Chairs(props: Props) {
  const { info, plan, onChange } = props;
  const { chairs } = plan;
  const kinds = new Set(chairs.slice(1).map((chair) => chair.kind));

  function keepCompany(kind: Chair["kind"] | undefined) {
    const all = chairs.length > 1 ? chairs : withChair(info, chairs, {});
    onChange({
      ...plan,
      chairs: all.map((chair, n) => ({ ...chair, kind: (n && kind) || "person" })),
    });
  }

  function add() {
    const { kind, level } = chairs.at(-1) ?? {};
    onChange({ ...plan, chairs: withChair(info, chairs, { kind, level }) });
  }

  return (
    <section class="card stack chairs">
      <Segments
        label={t("lobby.company")}
        value={kinds.size === 1 ? [...kinds][0] : undefined}
        options={COMPANY.map((kind) => [kind, t(`lobby.company.${kind}`)])}
        onChange={keepCompany}
      />
      <ol class="bare-list">
        {chairs.map((chair, index) => (
          <ChairRow key={index} {...props} chair={chair} index={index} />
        ))}
      </ol>
      {chairs.length < info.seats.max && (
        <Button kind="quiet" class="add" icon="plus" onClick={add}>
          {t("lobby.add_player")}
        </Button>
      )}
    </section>
  );
}

function ChairRow(props: Props & { chair: Chair; index: number }) {
  const { info, plan, chair, index, onChange } = props;
  const number = index + 1;
  const change = (changes: Partial<Chair>) =>
    onChange({
      ...plan,
      chairs: plan.chairs.map((old) => (old === chair ? { ...old, ...changes } : old)),
    });
  return (
    <li class="chair">
      <span class="chair-token">
        {props.token(index)}
        {chair.colour && (
          <Select
            bare
            label={t("lobby.colour_of", { number })}
            value={chair.colour}
            options={info.colours.map((colour) => [colour, t(`${info.name}.colour.${colour}`)])}
            onChange={(colour) =>
              onChange({ ...plan, chairs: withColour(plan.chairs, index, colour) })
            }
          />
        )}
      </span>
      <div class="chair-fields">
        <Select
          bare
          label={t("lobby.kind_of", { number })}
          value={chair.kind}
          options={KINDS.map((kind) => [kind, t(`lobby.kind.${kind}`)])}
          onChange={(kind) => change({ kind })}
        />
        {chair.kind === "person" && (
          <input
            aria-label={t("lobby.name_of", { number })}
            placeholder={t("lobby.name")}
            value={chair.name}
            maxLength={props.longestName}
            autocomplete="off"
            autocapitalize="words"
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        )}
        {chair.kind === "computer" && (
          <Select
            bare
            label={t("lobby.level_of", { number })}
            value={chair.level}
            options={LEVELS.map((level) => [
              level,
              `${level} · ${t(`${info.name}.level.${level}`)}`,
            ])}
            onChange={(level) => change({ level })}
          />
        )}
        {chair.kind === "guest" && <p class="soft small">{t("lobby.guest_note")}</p>}
      </div>
      {plan.chairs.length > info.seats.min && (
        <Button
          kind="quiet"
          icon="close"
          label={t("lobby.remove_player", { number })}
          onClick={() => onChange(withoutChair(plan, index))}
        />
      )}
    </li>
  );
}
