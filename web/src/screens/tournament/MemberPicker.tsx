/** Choosing members of a club. Someone new can be added on the spot. */

import { useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { t } from "../../words";
import { finds, folded } from "../club/names";

interface Props {
  club: string;
  members: readonly Schema<"MemberView">[];
  /** In the order in which they were chosen. */
  chosen: string[];
  /** With more than one, each chosen member shows the number of their team. */
  teamSize?: number;
  onChange: (chosen: string[]) => void;
  onNewMember: () => void;
}

export function MemberPicker({
  club,
  members,
  chosen,
  teamSize = 1,
  onChange,
  onNewMember,
}: Props) {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const found = members.filter((member) => finds(name, member.name));
  const isNew = name !== "" && !members.some((member) => folded(member.name) === folded(name));
  const toggle = (id: string) =>
    onChange(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
  async function add() {
    const { id } = await sendWithRetry<Schema<"CreatedInClub">>(`/api/clubs/${club}/members`, {
      name,
    });
    onChange([...chosen, id]);
    setTyped("");
    onNewMember();
  }
  function chooseTheOne() {
    const [only, ...others] = found;
    if (!only || others.length > 0 || !name) return;
    if (!chosen.includes(only.id)) toggle(only.id);
    setTyped("");
  }
  return (
    <>
      <Form onSubmit={chooseTheOne}>
        <Field label={t("tournament.pick.search")}>
          <input
            value={typed}
            maxLength={LONGEST.name}
            autoComplete="off"
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
      </Form>
      <div class="member-picker">
        {found.map(({ id, name }) => (
          <label key={id}>
            <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
            <span>{name}</span>
            {teamSize > 1 && chosen.includes(id) && (
              <span class="badge">
                {t("tournament.pick.team", {
                  number: Math.floor(chosen.indexOf(id) / teamSize) + 1,
                })}
              </span>
            )}
          </label>
        ))}
      </div>
      {isNew && (
        <Button icon="plus" onClick={add}>
          {t("tournament.pick.new", { name })}
        </Button>
      )}
    </>
  );
}
