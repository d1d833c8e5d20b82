import { useState } from "preact/hooks";
import { LONGEST } from "../../api/limits";
import { Field } from "../../design/fields";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { asOwner } from "../../device/owner";

/** What `path` finds for the text in `field`. */
export function useSearch<Found>(path: string, label: string, first = "") {
  const [search, setSearch] = useState(first);
  const query = `${path}?search=${encodeURIComponent(search)}`;
  const { value, error, retry } = useLoad(() => asOwner<Found>("GET", query), [query]);
  const field = (
    <>
      <Field label={label}>
        <input
          type="search"
          maxLength={LONGEST.search}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </Field>
      {error ? <Failure error={error} retry={retry} /> : !value && <Waiting />}
    </>
  );
  return { found: value, field };
}
