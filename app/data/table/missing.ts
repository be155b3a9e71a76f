const MISSING =
  /^(|\?|n\/a|n\.a\.?|<na>|-?nan|nat|null|\\n|#(n\/a|nv|div\/0!|value!|ref!|name\?|num!|null!))$/i;
/** These could name a category, but never a quantity. */
const NO_QUANTITY = /^(na|none|nil|missing|[-–—]+|\.+|\?+)$/i;

/** Whether a tidied cell of a number or date column says that there is no value. */
export function isMissingQuantity(text: string): boolean {
  return MISSING.test(text) || NO_QUANTITY.test(text);
}

export function isMissingName(text: string, naIsValue: boolean): boolean {
  return MISSING.test(text) || (!naIsValue && (text === 'NA' || text === 'na'));
}

/** Whether NA among these values is a code like the rest: Namibia or North America. */
export function holdsCodes(values: string[]): boolean {
  const others = [...new Set(values)].filter((text) => !isMissingName(text, false));
  const isCode = (text: string) => /^[A-Z]{2,5}$/.test(text) && !/^(YES|OK|TRUE|FALSE|ON|OFF)$/.test(text);
  return others.every(isCode) && others.some((text) => text.length === 2);
}
