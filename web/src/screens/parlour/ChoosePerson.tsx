/** The owner picks one of the parlour's people. */
import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { t } from "../../words";
import { ago } from "../../words/time";
import { useSearch } from "./search";
import "./parlour.css";

export type Candidate = Schema<"Candidate">;

interface Props {
  title: string;
  /** What the choice is for, and what it will do. */
  subject?: string;
  about: string;
  /** The route that lists them, and what it is first asked for. */
  path?: string;
  search?: string;
  /** What is said of those who belong, and who is not offered. */
  belonging?: string;
  but?: string;
  /** What the button says. */
  action: string;
  onChoose: (person: Candidate) => unknown;
  onClose: () => void;
}

export function ChoosePerson(props: Props) {
  const { path = "/people", title, onClose } = props;
  const label = t("parlour.hosts.person");
  const { found, field } = useSearch<Schema<"Candidates">>(path, label, props.search);
  const [chosen, setChosen] = useState<Candidate | null>(null);
  const people = found?.people.filter(({ id }) => id !== props.but);
  const person = people?.find(({ id }) => id === chosen?.id);
  const details = ({ belongs, device, seen }: Candidate) =>
    [belongs && props.belonging, device, seen ? ago(seen) : t("parlour.people.no_device")]
      .filter(Boolean)
      .join(" · ");
  const footer = (
    <>
      <Button onClick={onClose}>{t("page.cancel")}</Button>
      <Button kind="primary" disabled={!person} onClick={() => person && props.onChoose(person)}>
        {props.action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <div class="stack parlour">
        {props.subject && (
          <p>
            <strong>{props.subject}</strong>
          </p>
        )}
        <p class="soft small">{props.about}</p>
        {field}
        {people?.length === 0 && (
          <p class="soft">{t(props.path ? "parlour.hosts.nobody" : "parlour.people.nobody")}</p>
        )}
        <div class="entries" role="radiogroup" aria-label={title}>
          {people?.map((each) => (
            <label key={each.id}>
              <input
                type="radio"
                name="person"
                checked={each.id === person?.id}
                onChange={() => setChosen(each)}
              />
              <span>
                <strong>{each.name}</strong>
                <span class="soft small">{details(each)}</span>
              </span>
            </label>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
