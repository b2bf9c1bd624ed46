/** Where people are, and where to point somebody whose choice is empty. */

/**
 * @typedef {{ preset: string, tier: string, length: string }} Choice
 * @typedef {Choice & { people: number, toMeet: number }} Pool those in a match that has begun cannot be met
 */

/**
 * @param {string} text as tables/lobby/hall/crowd.py writes it
 * @returns {Pool[]}
 */
export function readPools(text) {
  return text
    .split(" ")
    .filter(Boolean)
    .map((pool) => {
      const [preset, tier, length, people, toMeet] = pool.split(":");
      return { preset, tier, length, people: Number(people), toMeet: Number(toMeet) };
    });
}

/**
 * @param {Choice} choice
 * @param {Partial<Choice>} wanted
 */
export function fits(choice, wanted) {
  return Object.entries(wanted).every(
    ([key, value]) => value === undefined || choice[/** @type {keyof Choice} */ (key)] === value,
  );
}

/**
 * @param {Pool[]} pools
 * @param {Partial<Choice>} wanted
 */
export function peopleAt(pools, wanted) {
  return pools.reduce((sum, pool) => sum + (fits(pool, wanted) ? pool.people : 0), 0);
}

/**
 * The pool with company that asks for the least change. A lower stake is a small one, a higher stake a larger,
 * and another family of games the largest.
 * @param {Pool[]} pools those that are open to this player
 * @param {Choice} choice
 * @param {string[]} tiers the cheapest first
 * @param {(preset: string) => string | undefined} familyOf
 */
export function nearest(pools, choice, tiers, familyOf) {
  /** @param {Pool} pool */
  const distance = (pool) => {
    const raise = tiers.indexOf(pool.tier) - tiers.indexOf(choice.tier);
    return (
      (raise > 0 ? 4 * raise : -raise) +
      (pool.length === choice.length ? 0 : 2) +
      (pool.preset === choice.preset ? 0 : 5) +
      (familyOf(pool.preset) === familyOf(choice.preset) ? 0 : 5)
    );
  };
  return pools
    .filter((pool) => pool.toMeet)
    .sort((one, other) => distance(one) - distance(other) || other.toMeet - one.toMeet)
    .at(0);
}
