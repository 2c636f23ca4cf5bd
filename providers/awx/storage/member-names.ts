import type { FieldRead, Live } from "../declarations";
import { IN_ORGANIZATIONS, namesOf, organizationName, type Row, textsIn } from "../objects";
import { spellingsOf } from "../spellings";

/** A relation's members, named as the program names them: with `++organization` where it does, or where it must. */
export function namesIn({ args, previous, field, scope }: FieldRead, members: readonly Row[]): Live {
  const { key, refersTo, within } = field;
  if (!IN_ORGANIZATIONS.includes(refersTo)) return { names: namesOf(members) };
  const [declared, applied] = [textsIn(args[key]), textsIn(previous?.applied[key])];
  const named = members.map((member) => {
    const [organization, isNear] = [organizationName(member), !within || member.organization === scope.organization];
    const qualified = `${member.name}++${organization}`;
    const isQualified =
      declared.includes(qualified) || (applied.includes(qualified) && !declared.includes(member.name));
    const name = isNear && !isQualified ? member.name : qualified;
    return { id: member.id, name, spellings: spellingsOf(member, organization, isNear) };
  });
  // Credentials of different types may share a name. It stays with the one that had it, and the others go by id.
  const distinct = named.filter(
    ({ id, name }) =>
      previous?.names[refersTo]?.[id] === name || !named.some((one) => one.id !== id && one.name === name),
  );
  return { names: namesOf(distinct), spellings: named.map(({ spellings }) => spellings) };
}
